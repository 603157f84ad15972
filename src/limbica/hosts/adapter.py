"""What Limbica needs to know of a host. Each host is one subclass, listed in `registry`."""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from limbica.domain.entities import EntityName
from limbica.domain.errors import InvalidInputError
from limbica.domain.records import Json
from limbica.hosts.hook_events import CLAUDE_EVENTS, MID_SESSION, Hook, HookEvent, denial, reply
from limbica.hosts.install.records import Install

if TYPE_CHECKING:
    from mmap import mmap

    from limbica.hosts.headless.program import HeadlessHost
    from limbica.hosts.install.plan import Plan
    from limbica.hosts.install.registration import Registration
    from limbica.operations.core.caller import Caller


class Request(NamedTuple):
    """The options of `limbica install` that only some hosts take."""

    agent_folder: str | None = None
    cron: bool = False


class Host(ABC):
    name: str
    title: str
    advice = "Restart it to load the server."
    tools = "all"
    has_transcripts = False
    has_memories = False
    has_folder = True  # Whether its MCP server starts in the folder that the user works in.
    # Whether a file of transcripts is one session, which is quick to read before a briefing.
    has_session_files = True
    needs_store = False  # Whether an install fails while its server is down.
    keeps_context = True  # Whether what a hook said is still in the model's later requests.
    asks_by_itself = True  # Whether it asks the user before an erasing tool by default.
    keeps_transcript_name = True  # If so, a new file name means that the session was reverted.
    hears_after_clear = True  # Whether it passes on the briefing of a session that was cleared.
    # Matches the transcript rows at which the model lost its context without a hook firing.
    context_lost_at: bytes | None = None
    events: Mapping[Hook, str] = {}  # The hooks that it runs, under its own names for them.

    # Where it lives.

    @abstractmethod
    def locate(self) -> tuple[Path, Path | None]:
        """Its folder as the environment has it, and its file of servers if that is elsewhere."""

    def place(self, home: Path, request: Request) -> Install:
        """An `Install` with only its paths filled in."""
        for option, given in (("--dir", request.agent_folder), ("--with-cron", request.cron)):
            if given:
                raise InvalidInputError(f"{option} is for openclaw only.")
        return Install(home, self.name, EntityName(), *self.locate())

    def variables(self) -> dict[str, str]:
        """Its own variables that an install must remember."""
        return {}

    # Its install.

    @abstractmethod
    def register(self, registration: "Registration") -> None:
        """Declare the entries of an install in its settings. Uninstall removes the same ones."""

    def hooks(self, install: Install) -> list[Hook]:
        """The hooks that an install wants."""
        wanted: dict[Hook, bool] = dict.fromkeys(MID_SESSION, bool(install.reminders))
        wanted |= {"before-tool": bool(install.guard), "subagent-start": install.guard is not None}
        return [hook for hook in self.events if wanted.get(hook, True)]

    def may_erase_with(self, install: Install, tool: str) -> bool:
        """Whether the host asks its user first. A tool for which it would not is not offered."""
        return self.asks_by_itself or tool in (install.asked_tools or ())

    def misplaced(self, place: Install, entity: EntityName | None) -> Install | None:
        """An earlier install that the host no longer uses, and that the one at `place` replaces."""
        return None

    def default_entity(self, previous: Install | None) -> EntityName | None:
        """The entity of an install that names none."""
        return None

    def fit(
        self, wanted: Install, previous: Install | None, *, is_named: bool, is_chosen: bool
    ) -> Install:
        """Adjust a new install so that it does not clash with the host's other installs."""
        return wanted

    def prepare(
        self,
        plan: "Plan",
        install: Install,
        previous: Install | None,
        made: set[str],
        call: "Caller",
    ) -> None:
        """Plan what comes before the install is recorded."""
        return

    def finish(self, plan: "Plan", install: Install, call: "Caller") -> None:
        """Plan what comes after the host's settings have been changed."""
        return

    def clear(self, plan: "Plan", install: Install) -> None:
        """Plan to undo `prepare` and `finish`."""
        return

    def fault(self, install: Install) -> str | None:
        """What `doctor` should report, beyond entries that are missing from its settings."""
        return None

    def notes(self, install: Install) -> list[Path]:
        """Its own files of notes, which an install offers to import."""
        return []

    # Its hooks.

    def sent(self, payload: Json) -> bool:
        """Whether this host sent the payload. Some hosts also run other hosts' hooks."""
        return False

    def read_event(self, hook: Hook, payload: Json, install: Install | None) -> HookEvent | None:
        """Parse a hook's input. None means that the hook must stay silent."""
        return HookEvent.of(payload)

    def reply(self, hook: Hook, context: str) -> Json:
        return reply(self.events.get(hook, CLAUDE_EVENTS[hook]), context)

    def denial(self, reason: str) -> Json:
        return denial(reason)

    def count_losses(self, transcript: "mmap") -> int:
        """How often the session's model has lost context, as far as only its transcript shows."""
        return len(re.findall(self.context_lost_at, transcript)) if self.context_lost_at else 0

    def headless(self) -> "type[HeadlessHost] | None":
        """The class that runs this host as a language model with no tools, if there is one."""
        return None

    def memory_files(self, install: Install) -> list[Path]:
        """The notes that its own model writes, if it `has_memories`."""
        return []

    # Its transcripts.

    def before_capture(self, event: HookEvent, install: Install | None) -> None:
        """Save anything from the stop event that the transcript lacks."""
        return

    def transcripts(self, install: Install) -> list[Path]:
        return []


def path_in(variable: str) -> Path | None:
    value = os.environ.get(variable, "").strip()
    return Path(os.path.abspath(os.path.expanduser(value))) if value else None
