import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arguments import Hash, Pair, Whole, as_pair, as_seed, unsigned
from ._arrays import as_numbers, contiguous, raster_output


def hash_keys(
    a: ArrayLike,
    b: ArrayLike,
    salt: int,
    *,
    seed: Whole = 0,
    hash: Hash = "mixed",
    threads: int = 1,
    target: str | None = None,
) -> NDArray[np.uint32]:
    """The 32 random bits of each key (a, b), which broadcast. Only their low 32 bits count.

    Salts from 2**31 up are yours: no generator draws from them.
    """
    keys = np.broadcast_arrays(as_numbers("a", a, "iu"), as_numbers("b", b, "iu"))
    first, second = (contiguous(key, np.int32) for key in keys)
    out = np.empty(keys[0].shape, np.uint32)
    _core.hash_keys(
        as_seed(seed, hash), first, second, unsigned("salt", salt), out, threads, target
    )
    return out


def hash_grid(
    size: Pair,
    salt: int,
    *,
    origin: Pair = (0, 0),
    seed: Whole = 0,
    hash: Hash = "mixed",
    out: NDArray[np.uint32] | None = None,
    threads: int = 1,
    target: str | None = None,
) -> NDArray[np.uint32]:
    """`hash_keys` of the (width, height) cells from `origin` on, with the shape (height, width)."""
    out = raster_output(out, size, np.uint32)
    first = as_pair("origin", origin)
    _core.hash_grid(as_seed(seed, hash), first, unsigned("salt", salt), out, threads, target)
    return out
