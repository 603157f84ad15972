import re
import shlex
from pathlib import Path

import click
import pytest

from docs.generate import PAGES
from limbica.settings import Settings, variable_of
from limbica.surfaces.cli.main import cli
from tests.support.processes import run_cli

ROOT = Path(__file__).parents[2]
MANUAL = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
# These need nothing but a data folder. The other commands' examples are parsed, but not run.
SELF_CONTAINED = {"remember", "search", "recall", "startup", "dream", "call", "feel", "mood"}
every_page = pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.stem)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.S | re.M)


def commands(page):
    for line in "".join(blocks(page, "sh")).replace("\\\n", " ").splitlines():
        if found := re.match(r"(?:\w+=\S+ )*(?:\.venv/bin/)?limbica ([^|<>]*)", line):
            yield shlex.split(found[1], comments=True)


def parse(command, arguments):
    context = click.Context(command, allow_interspersed_args=not isinstance(command, click.Group))
    _, rest, _ = command.make_parser(context).parse_args(list(arguments))
    if isinstance(command, click.Group):
        parse(command.resolve_command(context, rest)[1], rest[1:])


@every_page
def test_the_examples_work(page, tmp_path, monkeypatch, embedder):
    monkeypatch.chdir(tmp_path)
    for arguments in commands(page):
        parse(cli, arguments)
        if arguments[0] in SELF_CONTAINED:
            assert run_cli(*arguments).stdout
    for example in blocks(page, "python"):
        if "Limbica.connect" not in example:
            exec(example, {})


@every_page
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


@pytest.mark.parametrize("name", PAGES)
def test_the_reference_is_current(name):
    assert (ROOT / "docs" / name).read_text(encoding="utf-8") == PAGES[name](), "run make docs"


def test_every_setting_and_page_is_listed():
    settings, readme = (
        (ROOT / name).read_text("utf-8") for name in ("docs/reference/settings.md", "README.md")
    )
    assert [name for name in Settings._fields if f"`{variable_of(name)}`" not in settings] == []
    pages = [page.relative_to(ROOT).as_posix() for page in MANUAL[1:]]
    assert [page for page in pages if f"({page})" not in readme] == []
