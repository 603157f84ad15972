"""What is read, written and sent with these settings and installs."""

from collections.abc import Iterator

from limbica.hosts.install.records import Install, list_installs
from limbica.hosts.registry import host_named
from limbica.models import local_files
from limbica.settings import Settings, load_settings
from limbica.surfaces.cli.doctor.findings import without_secrets


def describe(settings: Settings, model: str) -> dict[str, list[str]]:
    installs = list_installs(settings.home)
    sent = dict.fromkeys(_sent(settings, model))
    for install in installs:
        title = host_named(install.host).title
        its = load_settings({"home": install.home}, install.variables)
        own = _sent(its, model if its.model == settings.model else its.model)
        sent |= dict.fromkeys(f"For {title}: {line}" for line in own if line not in sent)
        sent |= dict.fromkeys(_sent_to_host(install, title))
    return {
        "read": [line for install in installs for line in _read(install)],
        "written": [
            f"{'Settings and install records' if settings.store else 'Memories and the mood'}, "
            f"in {settings.home}.",
            *(
                f"The mood and its triggers, in {install.agent_folder}."
                for install in installs
                if install.agent_folder
            ),
        ],
        "sent": list(sent),
    }


def _read(install: Install) -> Iterator[str]:
    title = host_named(install.host).title
    if install.capture:
        what = ", with commands and paths" if install.actions else ""
        yield f"{title}'s transcripts in {install.folder}, archived and felt{what} (--capture)."
        if install.git:
            yield f"The commit messages of the repositories that {title} ran in (--git)."
        if install.memories:
            yield f"The memories that {title}'s own model writes, in {install.folder} (--capture)."
    elif install.cron:
        yield f"{title}'s transcripts in {install.folder}, felt by the encoding job."
    if install.agent_folder:
        yield f"The state file and what the dashboard shows, in {install.agent_folder}."


def _sent_to_host(install: Install, title: str) -> Iterator[str]:
    yield f"The briefing, reminders and what the agent looks up, to {title} and so to its model."
    if install.distill:
        yield f"What you typed in {title}, and the notes, to its model again (--distill)."


def _sent(settings: Settings, model: str) -> Iterator[str]:
    if settings.store:
        yield f"All memories, queries and project paths, to {without_secrets(settings.store)}."
    if settings.judge == "agent":
        yield "Messages to be judged, to OpenClaw's agent and its model (LIMBICA_JUDGE)."
    if settings.llm_url and settings.llm_model:
        messages = "Messages to be judged, and insights" if settings.judge == "llm" else "Insights"
        yield f"{messages} for dreams, to {without_secrets(settings.llm_url)} (LIMBICA_LLM_URL)."
    if settings.distiller == "llm" and settings.llm_url:
        endpoint = without_secrets(settings.llm_url)
        yield f"What you typed in any host, and the notes, to {endpoint} (LIMBICA_DISTILLER)."
    if settings.url:
        return
    if settings.embedder == "openai":
        from limbica.models.openai import DEFAULT_URL

        endpoint = without_secrets(settings.openai_base_url or DEFAULT_URL)
        yield f"The text of memories and queries, to {endpoint} (LIMBICA_EMBEDDER)."
    elif local_files.is_hub_name(model):
        yield f"The model's name alone, once, to huggingface.co, to download {model}."
