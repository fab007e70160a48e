"""Arrays that the extension reads and writes. Nothing is copied that need not be."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import Pair, as_pair

_Number = TypeVar("_Number", bound=np.generic)
_FLOAT64 = np.dtype(np.float64)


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


def one_set(points: ArrayLike) -> NDArray[np.float64]:
    array = as_points(points)
    if array.ndim != 2:
        raise ValueError(f"points must be one set, of shape (n, 2), not {array.shape}")
    return array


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
