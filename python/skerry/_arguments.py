"""Numbers, pairs and boxes, from what callers give to what the extension takes."""

import operator
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _core

Box = Sequence[float] | NDArray[Any]
"""x0, y0, x1, y1."""
Pair = int | Sequence[int]
"""A width and a height, or one number for both."""
Whole = int | np.integer[Any]
Hash = Literal["mixed", "smallxx"]

UNIT_BOX = (0.0, 0.0, 1.0, 1.0)
_DEFAULT_PIXELS_PER_CELL = 128


def whole(name: str, value: Any, limit: int = 10**9) -> int:
    """A whole number that the extension can hold. The library then checks its real limits."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}") from None
    if abs(number) > limit:
        raise ValueError(f"{name} is out of range: {number}")
    return number


def real(name: str, value: Any) -> float:
    if isinstance(value, str) or not hasattr(value, "__float__") or np.ndim(value) > 0:
        raise TypeError(f"{name} must be a number, not {value!r}")
    return float(value)


def unsigned(name: str, value: Whole) -> int:
    if not 0 <= whole(name, value, 2**62) < 2**32:
        raise ValueError(f"{name} must be in 0..4294967295, not {value}")
    return int(value)


def is_second(name: str, value: str, first: str, second: str) -> bool:
    if value not in (first, second):
        raise ValueError(f"{name} must be {first!r} or {second!r}, not {value!r}")
    return value == second


def as_seed(seed: Whole, hash: str) -> _core.Seed:
    return _core.Seed(unsigned("seed", seed), is_second("hash", hash, "mixed", "smallxx"))


def as_pair(name: str, value: Pair) -> tuple[int, int]:
    numbers: Any = (value, value) if isinstance(value, (int, float, np.number)) else value
    if len(numbers) != 2:
        raise ValueError(f"{name} must be two whole numbers, not {value!r}")
    return whole(name, numbers[0], 2**62), whole(name, numbers[1], 2**62)


def as_step(step: float | None, cell: float) -> float:
    return cell / _DEFAULT_PIXELS_PER_CELL if step is None else real("step", step)


def as_box(box: Box | str, name: str = "box") -> tuple[float, float, float, float]:
    if isinstance(box, str) or len(box) != 4:
        raise ValueError(f"{name} must be x0, y0, x1, y1, not {box!r}")
    x0, y0, x1, y1 = box
    return float(x0), float(y0), float(x1), float(y1)
