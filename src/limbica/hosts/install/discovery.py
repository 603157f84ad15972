"""The hosts on this machine, and the folders that their history is about."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from limbica.domain.errors import LimbicaError
from limbica.hosts.adapter import Request
from limbica.hosts.install.records import Install
from limbica.hosts.registry import HOSTS, host_named
from limbica.ingest.readers.messages import Conversation, Reading
from limbica.ingest.sources import Progress, read_messages
from limbica.projects import Projects

NO_FOLDER = ""  # Stands for the home folder, and for chats that have none.


def find_hosts(home: Path) -> list[Install]:
    """The place of each host that has been run here, and so has made its folder."""
    found = []
    for host in map(host_named, HOSTS):
        folder, config = host.locate()
        if folder.is_dir() or (config and config.is_file()):
            found.append(host.place(home, Request()))
    return found


def sessions_by_folder(
    places: Sequence[Install], projects: Projects, progress: Progress | None
) -> Counter[str]:
    """How many sessions began in each repository or folder. Nothing that was said is kept."""
    files = [
        (host_named(one.host), path)
        for one in places
        for path in host_named(one.host).transcripts(one)
    ]
    sessions: dict[str, tuple[str | None, bool]] = {}
    for done, (host, path) in enumerate(files):
        for talk in _conversations(path, only_first=host.has_session_files):
            sessions.setdefault(talk.key, (talk.folder, talk.is_personal))
        if progress:
            progress(done, len(files))
    counts = Counter[str]()
    for (folder, is_personal), count in Counter(sessions.values()).items():
        root = projects.survey(folder, personal=is_personal).root
        counts[root.folder if root else NO_FOLDER] += count
    return counts


def _conversations(path: Path, *, only_first: bool) -> Iterator[Conversation]:
    with suppress(LimbicaError, OSError):  # The import names a file that it cannot read.
        messages = islice(read_messages(Reading(path)), 1 if only_first else None)
        yield from (message.conversation for message in messages)
