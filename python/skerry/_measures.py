"""Measures of a point set in a box. With `torus`, distances wrap round the box.

A point outside the box raises ValueError, and a figure that is not defined is NaN.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arguments import UNIT_BOX, Box, as_box, real, whole
from ._arrays import as_numbers, contiguous, one_set
from ._sampler import Sampler


class Spacing(NamedTuple):
    """Distances to nearest neighbours."""

    min_dist: float
    mean_nn: float
    min_dist_hex: float
    """Over the spacing of a hexagonal lattice of as many points, as is the next."""
    mean_nn_hex: float
    coverage: float
    """The share of the box in discs of diameter min_dist."""
    clark_evans: float
    """mean_nn over that of random points."""


class OrientationOrder(NamedTuple):
    """1 for a hexagonal lattice: by the directions to neighbours, and between them as in PSA."""

    textbook: float
    psa: float


class SpectralFigures(NamedTuple):
    """How far the radial power stays low, in sqrt(n) / 2, and how much it then swings."""

    effective_nyquist: float
    oscillation: float


class Seams(NamedTuple):
    """Close pairs between chunks, and whether the chunks together are the whole set."""

    close_pairs: int
    seamless: bool


def _square(power: ArrayLike) -> tuple[int, NDArray[np.float64]]:
    array = contiguous(as_numbers("power", power, "fiu"), np.float64)
    if array.ndim != 2 or array.shape[0] != array.shape[1] or len(array) % 2 == 0:
        raise ValueError(f"power must be a square of odd side, not {array.shape}")
    return len(array) // 2, array


def bounding_box(points: ArrayLike) -> tuple[float, float, float, float]:
    """The least box that encloses the points."""
    return as_box(_core.bounding_box(one_set(points)))


def spacing(
    points: ArrayLike,
    *,
    box: Box = UNIT_BOX,
    torus: bool = False,
    threads: int = 1,
    target: str | None = None,
) -> Spacing:
    """The closest pair, the mean distance to the nearest neighbour, and figures made of them."""
    return Spacing(*_core.spacing(one_set(points), as_box(box), bool(torus), threads, target))


def largest_gap(
    points: ArrayLike,
    *,
    box: Box = UNIT_BOX,
    torus: bool = False,
    threads: int = 1,
    target: str | None = None,
) -> float:
    """The greatest distance from a place in the box to its nearest point."""
    return _core.largest_gap(one_set(points), as_box(box), bool(torus), threads, target)[0]


def bulk_gap(
    points: ArrayLike,
    *,
    box: Box = UNIT_BOX,
    torus: bool = False,
    threads: int = 1,
    target: str | None = None,
) -> float:
    """`largest_gap` among the places at least 2 sqrt(area / n) from every edge."""
    return _core.bulk_gap(one_set(points), as_box(box), bool(torus), threads, target)[0]


def close_pairs(
    points: ArrayLike,
    radius: float,
    *,
    box: Box = UNIT_BOX,
    torus: bool = False,
    threads: int = 1,
    target: str | None = None,
) -> int:
    """The number of pairs closer than radius * (1 - 1e-6)."""
    return _core.close_pairs(
        one_set(points), real("radius", radius), as_box(box), bool(torus), threads, target
    )


def l2_star(
    points: ArrayLike, *, box: Box = UNIT_BOX, threads: int = 1, target: str | None = None
) -> float:
    """The L2-star discrepancy, with the box as the unit square. This is the root, as in SciPy."""
    return _core.l2_star(one_set(points), as_box(box), threads, target)


def orientation_order(
    points: ArrayLike,
    *,
    box: Box = UNIT_BOX,
    torus: bool = False,
    threads: int = 1,
    target: str | None = None,
) -> OrientationOrder:
    """How hexagonal the directions to Voronoi neighbours are."""
    return OrientationOrder(
        *_core.orientation_order(one_set(points), as_box(box), bool(torus), threads, target)
    )


def spectral_figures(
    points: ArrayLike,
    *,
    box: Box = UNIT_BOX,
    torus: bool = False,
    threads: int = 1,
    target: str | None = None,
) -> SpectralFigures:
    """PSA's two figures of the radial power."""
    return SpectralFigures(
        *_core.spectral_figures(one_set(points), as_box(box), bool(torus), threads, target)
    )


def pair_histogram(
    points: ArrayLike,
    max_distance: float,
    bins: int,
    *,
    box: Box = UNIT_BOX,
    torus: bool = False,
    threads: int = 1,
    target: str | None = None,
) -> NDArray[np.uint64]:
    """The number of pairs at distances in each of `bins` equal parts of 0..max_distance."""
    return _core.pair_histogram(
        one_set(points),
        real("max_distance", max_distance),
        whole("bins", bins),
        as_box(box),
        bool(torus),
        threads,
        target,
    ).reshape(-1)


def pair_correlation(
    points: ArrayLike,
    max_distance: float,
    bins: int,
    *,
    box: Box = UNIT_BOX,
    torus: bool = False,
    threads: int = 1,
    target: str | None = None,
) -> NDArray[np.float64]:
    """Rows of a bin's middle, and its pairs over what random points would give."""
    return _core.pair_correlation(
        one_set(points),
        real("max_distance", max_distance),
        whole("bins", bins),
        as_box(box),
        bool(torus),
        threads,
        target,
    )


def spectrum(
    points: ArrayLike,
    max_frequency: int,
    *,
    box: Box = UNIT_BOX,
    threads: int = 1,
    target: str | None = None,
) -> NDArray[np.float64]:
    """The power at whole frequencies, by rows of ky, with 0 in the middle. Random points give 1."""
    reach = whole("max_frequency", max_frequency)
    power = _core.spectrum(one_set(points), reach, as_box(box), threads, target)
    return power.reshape(2 * reach + 1, -1)


def radial_power(power: ArrayLike, *, box: Box = UNIT_BOX) -> NDArray[np.float64]:
    """Rows of a frequency and the mean power in its ring, from a `spectrum` or a mean of them."""
    return _core.radial_power(*_square(power), as_box(box))


def anisotropy(power: ArrayLike, *, box: Box = UNIT_BOX) -> NDArray[np.float64]:
    """Rows of a frequency, and the variance in its ring over the squared mean, in decibels."""
    return _core.anisotropy(*_square(power), as_box(box))


def seam_test(
    sampler: Sampler,
    *,
    box: Box | None = None,
    cuts: int = 3,
    threads: int = 1,
    target: str | None = None,
) -> Seams:
    """Makes each of cuts x cuts chunks of the box alone, and looks at where they meet."""
    return Seams(
        *_core.seam_test(sampler._core, sampler._edges(box), whole("cuts", cuts), threads, target)
    )
