"""Which entity and project each transcript and notes file goes to, under the folders' rules."""

from collections import Counter
from functools import cache
from pathlib import Path

from limbica.domain.entities import EntityName
from limbica.domain.projects import PERSONAL
from limbica.ingest.readers import claude_code
from limbica.ingest.readers.messages import Conversation, Message
from limbica.ingest.readers.notes import Note
from limbica.operations.core.caller import Caller
from limbica.projects import Projects, Survey, absolute
from limbica.text import digest

IGNORED = "ignored"


class Route:
    """One entity's share of some files. Each entity that a rule names makes a pass of its own."""

    def __init__(
        self, call: Caller, projects: Projects, entity: EntityName, *, is_default: bool = True
    ) -> None:
        self.call = call
        self.entity = entity
        self.is_default = is_default  # Whether it takes what no rule sends elsewhere.
        self._left_out: dict[object, str] = {}
        self._survey = cache(projects.survey)
        self._subject_of = cache(claude_code.subject_of)
        self._absolute = cache(absolute)
        self._settle = cache(projects.settle)

    @property
    def left_out(self) -> Counter[str]:
        """How many conversations and files were `IGNORED`, and how many went to each entity."""
        return Counter(self._left_out.values())

    def takes(self, source: Conversation | Path) -> bool:
        survey = self._survey_of(source)
        is_own = survey.entity == self.entity if survey.entity else self.is_default
        if survey.ignored or not is_own:
            self._left_out[source] = IGNORED if survey.ignored else str(survey.entity or "")
        return is_own and not survey.ignored

    def placed(self, message: Message, file: Path) -> Conversation | None:
        """The conversation that a message goes to, if that is this route's.

        One that does not say where it took place follows any rule of the folder that holds it.
        """
        conversation = self._part_for(message)
        if not (conversation.folder or conversation.is_personal):
            if self.has_rule(file):
                conversation = conversation._replace(folder=str(file.parent))
            elif (survey := self._survey_of(file)).ignored or survey.entity:
                return conversation if self.takes(file) else None
        return conversation if self.takes(conversation) else None

    def subject(self, item: object, file: Path) -> Conversation | Path:
        """What gives a note its rule and its project: the folder that it names, or its file."""
        if isinstance(item, Note) and item.folders:
            return self._strictest(Conversation("notes", str(file)), item.folders)
        return file

    def project(
        self, source: Conversation | Path, chosen: str | None = None, *, dry_run: bool = False
    ) -> str:
        """`chosen` beats the folder's own project, but takes nothing out of a private folder."""
        survey = self._survey_of(source)
        if chosen and not (survey.root and survey.root.private):
            return chosen
        if isinstance(source, Path) and survey.is_plain:
            return PERSONAL
        return self._settle(survey, writing=not dry_run).project

    def folder_of(self, place: str | Path) -> str:
        """A folder as rules name it, or the one whose rule a file follows."""
        return self._absolute(self._subject_of(place.parent) if isinstance(place, Path) else place)

    def has_rule(self, path: Path) -> bool:
        """Whether a rule, rather than the file's repository, says what its project is."""
        root = self._survey_of(path).root
        return bool(root and (root.private or root.kind == "named"))

    def _part_for(self, message: Message) -> Conversation:
        """Turns under another rule than the session's start are a conversation of their own.

        A reply may quote any folder that the agent has been in, so the strictest of them counts.
        """
        whole = message.conversation
        if not set(message.folders) - {whole.folder}:
            return whole

        part = self._strictest(whole, message.folders)
        survey = self._survey_of(part)
        if survey.rule == self._survey_of(whole).rule:
            return whole
        return part._replace(part=digest(survey.rule), title=None)

    def _strictest(self, conversation: Conversation, folders: tuple[str, ...]) -> Conversation:
        def strictness(part: Conversation) -> tuple[bool, bool]:
            survey = self._survey_of(part)
            return survey.ignored, bool(survey.root and survey.root.private)

        return max((conversation._replace(folder=one) for one in folders), key=strictness)

    def _survey_of(self, source: Conversation | Path) -> Survey:
        if isinstance(source, Path):
            return self._survey(self._subject_of(source.parent))
        return self._survey(source.folder, personal=source.is_personal, remote=source.remote)
