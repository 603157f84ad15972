"""One lasting memory and one lasting mood for an AI agent."""

from limbica.domain.errors import LimbicaError

__all__ = ["AsyncLimbica", "Limbica", "LimbicaError", "__version__"]
__version__ = "0.3.0"

# Every hook and command imports this package, and must start fast. So the classes are loaded on
# demand, and `typing` is not imported. A type checker must not see `__getattr__`, or it would
# accept any name.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from limbica.surfaces.python import AsyncLimbica, Limbica
else:

    def __getattr__(name):
        if name in ("AsyncLimbica", "Limbica"):
            from limbica.surfaces import python

            return getattr(python, name)
        raise AttributeError(f"module 'limbica' has no attribute {name!r}")
