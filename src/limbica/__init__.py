"""One lasting memory and one lasting mood for an AI agent."""

from typing import TYPE_CHECKING

from limbica.domain.errors import LimbicaError

if TYPE_CHECKING:
    from limbica.surfaces.python import Limbica

__all__ = ["Limbica", "LimbicaError", "__version__"]
__version__ = "0.1.0"


def __getattr__(name: str) -> object:
    # Loaded on demand: every command and script imports this package, and must start fast.
    if name == "Limbica":
        from limbica.surfaces.python import Limbica

        return Limbica
    raise AttributeError(f"module 'limbica' has no attribute {name!r}")
