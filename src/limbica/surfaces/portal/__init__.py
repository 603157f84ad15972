"""The portal: one page of ES modules, which talks to the REST routes and to nothing else."""

from pathlib import Path

STATIC_FOLDER = Path(__file__).with_name("static")


def page() -> str:
    """The shell of every portal page. It holds nothing private: the script fetches the rest."""
    return Path(__file__).with_name("page.html").read_text(encoding="utf-8")
