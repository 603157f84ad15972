import pytest

from limbica.domain.times import HOUR, from_datetime
from limbica.hosts import encoding, importing
from limbica.hosts.transcript_files import Files
from tests.support.users import User
from tests.transcripts.samples import START


@pytest.fixture
def clock(clock):
    """Two hours after the samples start."""
    clock.now = from_datetime(START) + 2 * HOUR
    return clock


@pytest.fixture
def encode(agent):
    def run(*paths, judge=None, call=agent.call):
        files = Files(call, encoding.PURPOSE, paths, named=paths)
        result = encoding.Encoder(call, files, "quiet").encode(judge)
        files.raise_problems()
        return result

    return run


@pytest.fixture
def take_in(agent):
    def run(*paths, call=agent.call, **options):
        found = [file for path in paths for file in importing.importable_in(path)]
        files = Files(call, importing.PURPOSE, found, named=paths)
        result = importing.Importer(call, files, **options).run(files.changed())
        files.raise_problems()
        return {outcome: count for outcome, count in result.items() if count}

    return run


@pytest.fixture
def user(tmp_path, home):
    return User(tmp_path / "user", home)
