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
    asks_by_itself = True  # Whether it asks before a tool erases, with nothing set for that.
    keeps_transcript_name = True  # Then a new name means that the session was reverted.
    hears_after_clear = True  # Whether it passes on the briefing of a session that was cleared.
    # Matches each row of a transcript at which the model lost context, and no hook said so.
    context_lost_at: bytes | None = None
    events: Mapping[Hook, str] = {}  # The hooks that it runs, under its own names for them.

    # Where it lives.

    @abstractmethod
    def locate(self) -> tuple[Path, Path | None]:
        """Its folder as the environment has it, and its file of servers if that is elsewhere."""

    def place(self, home: Path, request: Request) -> Install:
        """An install that says only where it is."""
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
        """An install that is where the host does not look, and that one at `place` replaces."""
        return None

    def default_entity(self, previous: Install | None) -> EntityName | None:
        """The entity of an install that names none."""
        return None

    def fit(
        self, wanted: Install, previous: Install | None, *, is_named: bool, is_chosen: bool
    ) -> Install:
        """Fit an install among the host's others. A flag names an entity; any setting chooses."""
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
        """Whether a hook's input is plainly this host's, though another host's hook got it."""
        return False

    def read_event(self, hook: Hook, payload: Json, install: Install | None) -> HookEvent | None:
        """None where the hook must say nothing."""
        return HookEvent.of(payload)

    def reply(self, hook: Hook, context: str) -> Json:
        return reply(self.events.get(hook, CLAUDE_EVENTS[hook]), context)

    def denial(self, reason: str) -> Json:
        return denial(reason)

    def count_losses(self, transcript: "mmap") -> int:
        """How often the session's model has lost context, as far as only its transcript shows."""
        return len(re.findall(self.context_lost_at, transcript)) if self.context_lost_at else 0

    def headless(self) -> "type[HeadlessHost] | None":
        """What runs it as a language model, where that can be done with no tools."""
        return None

    def memory_files(self, install: Install) -> list[Path]:
        """The notes that its own model writes, if it `has_memories`."""
        return []

    # Its transcripts.

    def before_capture(self, event: HookEvent, install: Install | None) -> None:
        """Keep what the end of a turn says, and its transcript does not."""
        return

    def transcripts(self, install: Install) -> list[Path]:
        return []


def path_in(variable: str) -> Path | None:
    value = os.environ.get(variable, "").strip()
    return Path(os.path.abspath(os.path.expanduser(value))) if value else None
