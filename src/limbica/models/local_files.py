"""Find a local model's files: in a folder, or in the standard hub cache, downloading if need be."""

import os
import re
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from limbica.domain.errors import UnavailableError
from limbica.models.model_files import ModelFiles, cache_folder, digest, expanded
from limbica.models.multilingual import download as multilingual
from limbica.models.names import MULTILINGUAL

_NETWORKS = (
    "onnx/model_quantized.onnx",
    "model_quantized.onnx",
    "onnx/model.onnx",
    "model.onnx",
)
_TOKENIZERS = ("tokenizer.json", "onnx/tokenizer.json")
_POOLING = "1_Pooling/config.json"
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*")
_SHA256 = re.compile(r"[0-9a-f]{64}")


def is_hub_name(model: str) -> bool:
    return _HUB_NAME.fullmatch(model) is not None and not Path(model).is_dir()


def folder_files(model: str) -> ModelFiles:
    folder = Path(model).expanduser()

    def first(*names: str) -> Path | None:
        return next((folder / name for name in names if (folder / name).is_file()), None)

    network = first(*_NETWORKS, *(path.name for path in sorted(folder.glob("*.onnx"))))
    tokenizer = first(*_TOKENIZERS)
    if network is None or tokenizer is None:
        missing = "tokenizer.json" if network else "model.onnx"
        cause = f"has no {missing}" if folder.is_dir() else "does not exist"
        raise UnavailableError(
            f"The model folder {folder} {cause}. Set LIMBICA_MODEL to a folder that holds "
            "model.onnx and tokenizer.json, or to a hub name such as Xenova/all-MiniLM-L6-v2."
        )
    return ModelFiles(network, tokenizer, first(_POOLING))


def present_files(model: str, cache: Path | None = None) -> ModelFiles | None:
    """A model's files if they are on this machine, whole or not. It reads none of them."""
    if model == MULTILINGUAL:
        return multilingual.present_files(cache)
    try:
        if not is_hub_name(model):
            return folder_files(model)
        repository = cache_folder(model, cache)
        revision = (repository / "refs" / "main").read_text(encoding="ascii").strip()
        return folder_files(str(repository / "snapshots" / revision))
    except (OSError, ValueError, UnavailableError):
        return None


def cached_files(model: str, cache: Path | None = None) -> ModelFiles | None:
    """A hub model's files if they are cached and whole. Uses no network and no hub client."""
    if (files := present_files(model, cache)) is None:
        return None
    try:
        # The cache names a large file after its checksum.
        checksum = files.network.resolve().name
        whole = not _SHA256.fullmatch(checksum) or checksum == digest(files.network)
    except OSError:
        return None
    return files if whole else None


def download(model: str, cache: Path, *, progress: bool) -> ModelFiles:
    """Fetch a hub model afresh, replacing whatever the cache holds of it."""
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    import httpx2
    from huggingface_hub import errors, hf_hub_download
    from huggingface_hub.utils.tqdm import tqdm

    # The hub's own bar shows only at a terminal, and is switched for the whole process.
    bar: Any = partial(tqdm, disable=not progress, mininterval=0.5)
    fetch = partial(hf_hub_download, cache_dir=cache, force_download=True, tqdm_class=bar)

    def first(*names: str) -> Path | None:
        for name in names:
            try:
                return Path(fetch(model, name))
            except (errors.HfHubHTTPError, ValueError) as error:
                # A mirror may not say whether it is the file or the whole model that it lacks.
                answer = getattr(error.__cause__ or error, "response", None)
                if answer is None or answer.status_code != 404:
                    raise
        return None

    try:
        if model == MULTILINGUAL:
            return multilingual.download(cache, bar)
        tokenizer, pooling, network = first(*_TOKENIZERS), first(_POOLING), first(*_NETWORKS)
    except (OSError, ValueError, httpx2.HTTPError) as error:
        cause = str(error.__cause__ or error).strip().partition("\n")[0]
        raise UnavailableError(
            f"The model {model} is missing from {cache} or damaged, and could not be "
            f"downloaded ({cause}). Check the network and the name, or set LIMBICA_MODEL to a "
            "folder that holds the model."
        ) from error
    if network is None or tokenizer is None:
        raise UnavailableError(
            f"The model {model} is not on the hub with an ONNX file and a tokenizer.json. "
            "Set LIMBICA_MODEL to one that is, such as Xenova/all-MiniLM-L6-v2."
        )
    return ModelFiles(network, tokenizer, pooling)


def as_seen_from(model: str, folder: str, env: Mapping[str, str]) -> str:
    """A hub name as it is, or a model folder's full path, for a client in `folder`."""
    path = Path(folder, expanded(model, env))
    return model if _HUB_NAME.fullmatch(model) and not path.is_dir() else os.path.abspath(path)
