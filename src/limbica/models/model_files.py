"""What a local model's files are, and where the hub's cache keeps them."""

import hashlib
import os
from collections.abc import Mapping
from pathlib import Path
from string import Template
from typing import NamedTuple


class ModelFiles(NamedTuple):
    network: Path
    tokenizer: Path
    pooling: Path | None  # How token vectors become a text's vector, where the model says.
    vocabulary: Path | None = None  # The tokens' vectors, where the network does not hold them.


def cache_folder(model: str, cache: Path | None = None) -> Path:
    return (cache or hub_cache()) / f"models--{model.replace('/', '--')}"


def digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def hub_cache(env: Mapping[str, str] = os.environ) -> Path:
    """Where `huggingface_hub` keeps models. Importing it to ask would slow every start."""
    home = env.get("HF_HOME") or Path(env.get("XDG_CACHE_HOME") or "~/.cache", "huggingface")
    cache = env.get("HF_HUB_CACHE") or env.get("HUGGINGFACE_HUB_CACHE") or Path(home, "hub")
    return expanded(Template(str(cache)).safe_substitute(env), env)


def expanded(path: str, env: Mapping[str, str]) -> Path:
    if path.startswith("~/") and env.get("HOME"):
        return Path(env["HOME"], path[2:])
    return Path(os.path.expanduser(path))
