from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arguments import Hash, Pair, Whole, as_pair, as_seed, as_step, is_second, real, whole
from ._arrays import as_points, output, raster_output
from ._generator import Generator


class Noise(Generator):
    """Octavia cell noise: a sum of round bumps. It is never normalised, and can leave -1..1.

    Args:
        cell: The side of a cell of the first octave. Each further octave halves it.
        stack: "2x2" for bumps of radius half a cell, or "3x3" for one cell.
        period: Repeat after this many cells, or (columns, rows) of them.
        ratio: Each octave's weight over that of the one before, 0 to 1.
        softness: From spikes at 0 to round hills at 1.
        samples: Bumps in each cell, 1 to 64.
        bias, range: A bump's height is uniform in bias - range .. bias + range.
    """

    def __init__(
        self,
        *,
        seed: Whole = 0,
        hash: Hash = "mixed",
        cell: float = 1.0,
        stack: Literal["2x2", "3x3"] = "2x2",
        period: Pair | None = None,
        octaves: int = 6,
        ratio: float = 0.5,
        softness: float = 1.0,
        samples: int = 4,
        bias: float = 0.0,
        range: float = 1.0,
    ) -> None:
        period = None if period is None else as_pair("period", period)
        super().__init__(locals())
        self._cell = real("cell", cell)
        self._core = _core.Noise(
            as_seed(seed, hash),
            self._cell,
            is_second("stack", stack, "2x2", "3x3"),
            period,
            whole("octaves", octaves),
            real("ratio", ratio),
            real("softness", softness),
            whole("samples", samples),
            real("bias", bias),
            real("range", range),
        )

    def value(self, x: float, y: float) -> float:
        """The noise at one point."""
        return self._core.value(x, y)

    def values(
        self,
        points: ArrayLike,
        *,
        out: NDArray[np.float32] | None = None,
        threads: int = 1,
        target: str | None = None,
    ) -> NDArray[np.float32]:
        """The noise at each of `points`, which have the shape (..., 2)."""
        at = as_points(points)
        out = output(out, at.shape[:-1], np.float32, at)
        self._core.values(at, out, threads, target)
        return out

    def raster(
        self,
        size: Pair,
        *,
        origin: Pair = (0, 0),
        step: float | None = None,
        out: NDArray[np.float32] | None = None,
        threads: int = 1,
        target: str | None = None,
    ) -> NDArray[np.float32]:
        """The noise on (width, height) pixels, laid out as in `Partition.raster`."""
        out = raster_output(out, size, np.float32)
        self._core.raster(
            as_pair("origin", origin), as_step(step, self._cell), out, threads, target
        )
        return out
