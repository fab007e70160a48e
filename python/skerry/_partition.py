import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arguments import Hash, Pair, Whole, as_pair, as_seed, as_step, real, unsigned, whole
from ._arrays import as_pairs, as_points, output, raster_output
from ._generator import Generator


class Partition(Generator):
    """A fractal jittered Voronoi partition: every place on the plane belongs to one root cell.

    Args:
        depth: Layers of detail, 0 to 30. At 0 it is plain jittered Voronoi.
        cell: The side of a cell of layer 0.
        layer: Take the ancestors in this layer as the roots: provinces inside countries.
        period: Repeat after this many cells, or (columns, rows) of them.
    """

    def __init__(
        self,
        *,
        seed: Whole = 0,
        hash: Hash = "mixed",
        depth: int = 8,
        cell: float = 1.0,
        layer: int = 0,
        period: Pair | None = None,
    ) -> None:
        period = None if period is None else as_pair("period", period)
        super().__init__(locals())
        self._cell = real("cell", cell)
        self._core = _core.Partition(
            as_seed(seed, hash), whole("depth", depth), self._cell, whole("layer", layer), period
        )

    def root(self, x: float, y: float) -> tuple[int, int]:
        """The column and row of the root of one point."""
        return self._core.root(x, y)

    def roots(
        self,
        points: ArrayLike,
        *,
        out: NDArray[np.int64] | None = None,
        threads: int = 1,
        target: str | None = None,
    ) -> NDArray[np.int64]:
        """The root of each point. Both have the shape (..., 2)."""
        at = as_points(points)
        out = output(out, at.shape, np.int64, at)
        self._core.roots(at, out, threads, target)
        return out

    def roots_adaptive(
        self, points: ArrayLike, *, threads: int = 1, target: str | None = None
    ) -> tuple[NDArray[np.int64], NDArray[np.uint8]]:
        """The same roots, and the layer at which each is settled. Many times slower."""
        at = as_points(points)
        roots, layers = np.empty(at.shape, np.int64), np.empty(at.shape[:-1], np.uint8)
        self._core.roots_adaptive(at, roots, layers, threads, target)
        return roots, layers

    def distances(
        self,
        points: ArrayLike,
        *,
        out: NDArray[np.float64] | None = None,
        threads: int = 1,
        target: str | None = None,
    ) -> NDArray[np.float64]:
        """Worley's F1 and F2: the distances to the two nearest sites of the roots' layer."""
        at = as_points(points)
        out = output(out, at.shape, np.float64, at)
        self._core.distances(at, out, threads, target)
        return out

    def sites(self, roots: ArrayLike) -> NDArray[np.float64]:
        """Where the site of each root is. Both have the shape (..., 2)."""
        cells = as_pairs("roots", roots, np.int64, "iu")
        out = np.empty(cells.shape)
        self._core.sites(cells, out)
        return out

    def raster(
        self,
        size: Pair,
        *,
        origin: Pair = (0, 0),
        step: float | None = None,
        out: NDArray[np.uint32] | None = None,
        threads: int = 1,
        target: str | None = None,
    ) -> NDArray[np.uint32]:
        """Labels of (width, height) pixels from `origin` on, with the shape (height, width).

        Pixel (i, j) samples the point (i * step, j * step), so tiles always agree. The default step
        is cell / 128. A label is `(root_i & 0xFFFF) | (root_j << 16)`.
        """
        out = raster_output(out, size, np.uint32)
        self._core.raster(
            as_pair("origin", origin), as_step(step, self._cell), out, threads, target
        )
        return out

    def root_of(self, label: int, x: float, y: float) -> tuple[int, int]:
        """The root that a label stands for, given a place that has it."""
        return self._core.root_of(unsigned("label", label), x, y)
