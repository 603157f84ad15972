"""Which distillers the user has chosen, and running them one process at a time."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING

from limbica.domain.entities import EntityName
from limbica.domain.errors import InvalidInputError
from limbica.files.atomic import locked
from limbica.hosts.registry import host_named
from limbica.jobs.capture import allowed_hosts
from limbica.projects import Projects
from limbica.projects.folder_rules import read_rules
from limbica.projects.withheld import Withheld
from limbica.settings import Settings

if TYPE_CHECKING:
    from limbica.ingest.distilling import Distiller, Run
    from limbica.ingest.routing import Route


def chosen(settings: Settings, environment: Mapping[str, str]) -> "list[Distiller]":
    from limbica.ingest.distilling import Distiller
    from limbica.models.llm import ChatClient

    found = []
    if settings.distiller == "llm":
        if not (settings.llm_url and settings.llm_model):
            raise InvalidInputError(
                "LIMBICA_DISTILLER=llm needs LIMBICA_LLM_URL and LIMBICA_LLM_MODEL."
            )
        chat = ChatClient(
            settings.llm_url, settings.llm_model, settings.llm_key, settings.llm_timeout
        )
        found.append(Distiller(settings.llm_model, chat, None))
    for install in allowed_hosts(settings):
        host = host_named(install.host)
        if install.distill and (headless := host.headless()):
            model = headless(install, environment, settings.llm_timeout)
            found.append(Distiller(host.title, model, host.name))
    # A session does not say which of two installs it came from, and so whose login may see it.
    sources = Counter(install.host for install in allowed_hosts(settings))
    return [one for one in found if sources[one.source or ""] < 2]


def runs(
    routes: "list[Route]", projects: Projects, settings: Settings, environment: Mapping[str, str]
) -> "list[Run]":
    from limbica.ingest.distilling import Run

    def withheld() -> Withheld:
        return Withheld(projects, read_rules(settings.home))

    return [
        Run(route.call, distiller, settings.distill_day_cap, withheld)
        for distiller in (chosen(settings, environment) if settings.learn else ())
        for route in routes
    ]


@contextmanager
def turn(settings: Settings, entity: EntityName, *, background: bool) -> Iterator[bool]:
    """Be the only process that distils. One that a person runs waits for the other to end."""
    path = settings.home / f"distill.{entity.workspace}.{entity.name}.lock"
    with ExitStack() as stack:
        is_ours = False
        with suppress(TimeoutError):
            stack.enter_context(locked(path, 0 if background else None))
            is_ours = True
        yield is_ours
