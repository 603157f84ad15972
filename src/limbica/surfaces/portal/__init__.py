"""The portal: one page of ES modules, which talks to the REST routes and to nothing else."""

from functools import cache
from pathlib import Path

STATIC_FOLDER = Path(__file__).with_name("static")


@cache
def page() -> str:
    """The shell of every portal page. It holds nothing private: the script fetches the rest."""
    shell = Path(__file__).with_name("page.html").read_text(encoding="utf-8")
    # Named up front, or the browser would find them one level of imports at a time.
    modules = (path.relative_to(STATIC_FOLDER).as_posix() for path in STATIC_FOLDER.rglob("*.js"))
    preloads = (
        f'<link rel="modulepreload" href="/static/{module}">'
        for module in sorted(modules)
        if module not in shell
    )
    return shell.replace("<!-- modules -->", "\n    ".join(preloads))
