"""From what callers give to what the extension takes. Nothing is copied that need not be."""

import operator
from collections.abc import Sequence
from typing import Any, Literal, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core

Box = Sequence[float] | NDArray[Any]
"""x0, y0, x1, y1."""
Pair = int | Sequence[int]
"""A width and a height, or one number for both."""
Whole = int | np.integer[Any]
Hash = Literal["mixed", "smallxx"]

UNIT_BOX = (0.0, 0.0, 1.0, 1.0)

_Number = TypeVar("_Number", bound=np.generic)
_FLOAT64 = np.dtype(np.float64)


class Generator:
    """An immutable value that is rebuilt from its keywords, and so pickles as them."""

    def __init__(self, arguments: dict[str, Any]) -> None:
        self._keywords = {
            name: value.item() if isinstance(value, np.ndarray) and value.ndim == 0 else value
            for name, value in arguments.items()
            if name not in ("self", "__class__")
        }

    def __getstate__(self) -> dict[str, Any]:
        return {k: v for k, v in vars(self).items() if k not in ("_core", "_functions")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        # A subclass may take other arguments, so this goes to the class whose keywords they are.
        family: Any = next(kind for kind in type(self).__mro__ if Generator in kind.__bases__)
        family.__init__(self, **state["_keywords"])
        vars(self).update(state)

    def __repr__(self) -> str:
        given = (f"{name}={value!r}" for name, value in self._keywords.items() if value is not None)
        return f"{type(self).__name__}({', '.join(given)})"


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


def as_box(box: Box | str, name: str = "box") -> tuple[float, float, float, float]:
    if isinstance(box, str) or len(box) != 4:
        raise ValueError(f"{name} must be x0, y0, x1, y1, not {box!r}")
    x0, y0, x1, y1 = box
    return float(x0), float(y0), float(x1), float(y1)


def as_numbers(name: str, values: ArrayLike, kinds: str) -> NDArray[Any]:
    """An array whose dtype is of one of NumPy's `kinds`."""
    if isinstance(values, np.ma.MaskedArray) and np.ma.is_masked(values):
        raise ValueError(f"{name} has masked values; fill or drop them first")
    array = np.asarray(values)
    if array.dtype.kind not in kinds and array.size > 0:
        wanted = "real numbers" if "f" in kinds else "whole numbers"
        raise ValueError(f"{name} must be {wanted}, not {array.dtype}")
    return array


def contiguous(array: NDArray[Any], dtype: type[_Number]) -> NDArray[_Number]:
    converted = np.asarray(array, dtype, order="C")
    return converted if converted.flags.aligned else converted.copy()


def as_pairs(name: str, values: ArrayLike, dtype: type[_Number], kinds: str) -> NDArray[_Number]:
    array = as_numbers(name, values, kinds)
    if array.shape == (0,):
        array = array.reshape(0, 2)
    if array.shape[-1:] != (2,):
        raise ValueError(f"{name} must have the shape (..., 2), not {array.shape}")
    return contiguous(array, dtype)


def as_points(points: ArrayLike) -> NDArray[np.float64]:
    if (
        type(points) is np.ndarray
        and points.dtype is _FLOAT64
        and points.shape[-1:] == (2,)
        and points.flags.carray
    ):
        return points
    names = (
        points.dtype.names if isinstance(points, np.ndarray) else getattr(points, "columns", None)
    )
    if names is not None and {"x", "y"} <= set(names):
        records: Any = points
        points = np.stack([as_numbers("points", records[axis], "fiu") for axis in "xy"], axis=-1)
    return as_pairs("points", points, np.float64, "fiu")


def _require_output(out: NDArray[Any], shape: tuple[int, ...], dtype: type[np.generic]) -> None:
    if not isinstance(out, np.ndarray) or out.dtype != dtype or out.shape != shape:
        raise ValueError(f"out must be an array of {dtype.__name__} with the shape {shape}")
    if not out.flags.behaved:
        raise ValueError("out must be writable and aligned")


def output(
    out: NDArray[_Number] | None,
    shape: tuple[int, ...],
    dtype: type[_Number],
    source: NDArray[Any] | None = None,
) -> NDArray[_Number]:
    """`out`, which must not overlap `source`; or a new array."""
    if out is None:
        return np.empty(shape, dtype)
    _require_output(out, shape, dtype)
    if not out.flags.c_contiguous:
        raise ValueError("out must be contiguous")
    if source is not None and np.may_share_memory(out, source):
        raise ValueError("out must not overlap the input")
    return out


def raster_output(
    out: NDArray[_Number] | None, size: Pair, dtype: type[_Number]
) -> NDArray[_Number]:
    """`out`, which may be a rectangle of a larger array; or a new array."""
    width, height = as_pair("size", size)
    if width < 0 or height < 0:
        raise ValueError(f"size must not be negative, but is {size}")
    if out is None:
        return np.empty((height, width), dtype)
    _require_output(out, (height, width), dtype)
    rows_are_whole = width == 1 or out.strides[1] == out.itemsize
    if out.size > 0 and not (rows_are_whole and (height == 1 or out.strides[0] > 0)):
        raise ValueError("out must have contiguous rows, in rising order")
    return out
