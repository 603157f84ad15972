from pathlib import Path

import pytest

from limbica import Limbica
from tests.fuzz.parsers import PARSERS, backup, seeds


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).parent.glob("found/*")), ids=lambda p: p.name[:24]
)
def test_what_once_broke_a_parser_no_longer_does(path, tmp_path):
    PARSERS[path.name.partition("-")[0]](path.read_bytes(), tmp_path)


def test_the_fuzzer_starts_from_sound_inputs(tmp_path):
    for parser, inputs in seeds(tmp_path).items():
        for number, data in enumerate(inputs):
            folder = tmp_path / f"{parser.__name__}-{number}"
            folder.mkdir()
            parser(data, folder)
            if parser is backup:
                with Limbica.open(folder / "data") as restored:
                    assert restored.get_moments()["items"]
