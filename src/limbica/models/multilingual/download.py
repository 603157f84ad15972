"""The multilingual model's files in the hub's cache: a pinned revision, and its graph."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from limbica.models.model_files import ModelFiles, cache_folder, digest
from limbica.models.names import MULTILINGUAL

REVISION = "d6cffd338414d6a1c1f5decfad5fec62eebc90d5"
_GRAPH = "limbica-1.onnx"  # Count up when `graph.py` changes.


class Published(NamedTuple):
    name: str
    size: int
    sha256: str


TOKENIZER = Published(
    "sentencepiece.bpe.model",
    5_069_051,
    "cfc8146abe2a0488e9e2a0c56de7952f7c11ab059eca145a0a727afce0db2865",
)
WEIGHTS = Published(
    "model.safetensors",
    214_000_232,
    "ae6f20cc5dc433041118c900b652d87532e1335dade78c37765f0b94d1161283",
)
MEGABYTES = round((TOKENIZER.size + WEIGHTS.size) / 1e6)


def present_files(cache: Path | None) -> ModelFiles | None:
    """The files, if all are there at their full size. Checksums would slow every start."""
    files = _places(cache)
    with suppress(OSError):
        sizes = [path.stat().st_size for path in (files.tokenizer, files.vocabulary) if path]
        if sizes == [TOKENIZER.size, WEIGHTS.size] and files.network.is_file():
            return files
    return None


def verify(files: ModelFiles) -> bool:
    """Whether the checksums are right. If not, the graph goes, so that the next load mends all."""
    paths = filter(None, (files.tokenizer, files.vocabulary))
    if list(map(digest, paths)) == [TOKENIZER.sha256, WEIGHTS.sha256]:
        return True
    with suppress(OSError):
        files.network.unlink()
    return False


def download(cache: Path, bar: Callable[..., Any]) -> ModelFiles:
    """Fetch what is missing or damaged, and build the graph."""
    import locket

    from limbica.models.multilingual import graph
    from limbica.models.multilingual.tensors import Tensors

    files = _places(cache)
    snapshot, own = files.tokenizer.parent, files.network.parent
    for folder in (snapshot, own):
        folder.mkdir(parents=True, exist_ok=True)
    with locket.lock_file(str(own / "lock")):
        for one in (TOKENIZER, WEIGHTS):
            path = snapshot / one.name
            if not (path.is_file() and digest(path) == one.sha256):
                os.replace(_fetched(one, own / f"{one.name}.part", bar), path)
        part = files.network.with_suffix(".part")
        part.write_bytes(graph.build(Tensors(snapshot / WEIGHTS.name)))
        os.replace(part, files.network)
    return files


def _fetched(file: Published, part: Path, bar: Any) -> Path:
    """Go on from what an earlier try left. `hf_hub_download` would throw that away."""
    from huggingface_hub import hf_hub_url
    from huggingface_hub.file_download import http_get
    from huggingface_hub.utils._headers import build_hf_headers

    with part.open("ab") as target:
        if target.tell() < file.size:
            http_get(
                hf_hub_url(MULTILINGUAL, file.name, revision=REVISION),
                target,
                resume_size=target.tell(),
                headers=build_hf_headers(),
                expected_size=file.size,
                displayed_filename=file.name,
                tqdm_class=bar,
            )
    if digest(part) != file.sha256:
        part.unlink()
        raise ValueError(f"{file.name} came with the wrong checksum")
    return part


def _places(cache: Path | None) -> ModelFiles:
    repository = cache_folder(MULTILINGUAL, cache)
    snapshot = repository / "snapshots" / REVISION
    graph = repository / "limbica" / _GRAPH
    return ModelFiles(graph, snapshot / TOKENIZER.name, None, snapshot / WEIGHTS.name)
