"""How much memory an index holds."""

import gc
import sys
from enum import Enum
from types import FunctionType, ModuleType

import numpy as np


def footprint(root: object) -> int:
    """The bytes of an object and of all that it refers to, apart from code."""
    total, seen, waiting = 0, set(), [root]
    while waiting:
        item = waiting.pop()
        if id(item) in seen or isinstance(item, type | Enum | FunctionType | ModuleType):
            continue
        seen.add(id(item))
        total += sys.getsizeof(item)  # An array counts its data only if it owns it.
        waiting += [item.base] if isinstance(item, np.ndarray) else gc.get_referents(item)
    return total
