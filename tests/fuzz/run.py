"""python -m tests.fuzz.run PARSER [libFuzzer options]

An input that breaks a parser is saved in found/, where it becomes a test.
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["limbica"]):
    from tests.fuzz.parsers import PARSERS, seeds

name, *options = sys.argv[1:]
folder = Path(tempfile.mkdtemp())
corpus = folder / "corpus"
corpus.mkdir()
for number, seed in enumerate(seeds(folder)[PARSERS[name]]):
    (corpus / str(number)).write_bytes(seed)
found = Path(__file__).with_name("found")
found.mkdir(exist_ok=True)
arguments = [sys.argv[0], str(corpus), f"-artifact_prefix={found / name}-", "-timeout=20", *options]
atheris.Setup(arguments, lambda data: PARSERS[name](data, folder))
atheris.Fuzz()
