"""Capture: each new message is read once, stored, and then felt."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, TypeVar

from limbica.domain.records import Json
from limbica.ingest import feeling, importing
from limbica.ingest.importing import Importer
from limbica.ingest.judges import CappedJudge
from limbica.ingest.readers.messages import Message, Reading
from limbica.ingest.routing import Route
from limbica.ingest.sources import Files, Progress
from limbica.lazy import cached_property
from limbica.operations.core.caller import Caller
from limbica.operations.learning.lessons import learn_pending

PURPOSE = "capture"

Item = TypeVar("Item")


class Choices(NamedTuple):
    sensitivity: str = "quiet"
    include_groups: bool = False
    include_actions: bool = False
    learn: bool = True
    git: bool = False  # Whether the commits of the sessions' repositories may be read.


class Captured(NamedTuple):
    imported: Json
    encoded: Json
    files: Files  # With what went wrong.
    folders: set[str]  # Those that the new messages were typed in.


class _SessionFiles(Files):
    @cached_property
    def folders(self) -> set[str]:
        return set()

    def read(self, reading: Reading, reader: Callable[[Reading], Iterator[Item]]) -> Iterator[Item]:
        for message in super().read(reading, reader):
            if isinstance(message, Message) and not message.conversation.is_personal:
                self.folders.update(filter(None, [message.conversation.folder]))
            yield message


class _ArchivedFiles(_SessionFiles):
    """Files whose messages go to the store on their way to whoever reads them."""

    importer: Importer

    def read(self, reading: Reading, reader: Callable[[Reading], Iterator[Item]]) -> Iterator[Item]:
        for message in super().read(reading, reader):
            if isinstance(message, Message) and (self._include_actions or not message.actions):
                self.importer.take(message, reading)
            yield message
        self.importer.take_unlearned(reading)

    def settle(self) -> None:
        self.importer.flush()


def capture(
    route: Route,
    paths: Iterable[Path],
    choices: Choices,
    judge: CappedJudge | None,
    before_feeling: Callable[[Files], object],
    progress: Progress | None = None,
) -> Captured:
    """`before_feeling` may mark messages of the files as felt already."""
    paths = list(paths)
    groups, actions = choices.include_groups, choices.include_actions
    if judge:
        # A capped judge takes the newest first and leaves the rest for later, so it cannot share
        # a pass with the archive, which takes everything in order.
        archived = _SessionFiles(
            route, importing.PURPOSE, paths, include_groups=groups, include_actions=actions
        )
        importer = Importer(archived, learn=choices.learn)
        importer.run(archived.changed(), progress)
        felt = Files(route, feeling.PURPOSE, paths, include_groups=groups, include_actions=actions)
    else:
        felt = archived = _ArchivedFiles(
            route, PURPOSE, paths, include_groups=groups, include_actions=actions
        )
        importer = felt.importer = Importer(archived, learn=choices.learn)
    before_feeling(felt)
    encoded = feeling.Encoder(felt, choices.sensitivity).encode(judge, progress)
    if choices.learn:
        learn_from_older(archived.route.call)
    return Captured(importer.report(), encoded, archived, archived.folders)


def learn_from_older(call: Caller) -> None:
    """Learn from the sessions that a version without learning stored."""
    while not call(learn_pending)["done"]:
        pass
