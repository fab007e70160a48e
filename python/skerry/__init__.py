"""Procedural 2D patterns on an endless plane, with the same bits on every CPU and in every chunk.

Keywords are named as on the command line. Every bulk call releases the GIL, and takes `threads`
(1 by default, 0 for all cores) and `target` (one of `targets()`, or "reference"); neither changes a
generator's output, but for the last digits of noise under "reference".
An argument outside its limits raises ValueError.
"""

from importlib.metadata import version

from ._core import depth_for_step, targets
from ._hash import hash_grid, hash_keys
from ._measures import (
    OrientationOrder,
    Seams,
    Spacing,
    SpectralFigures,
    anisotropy,
    bounding_box,
    bulk_gap,
    close_pairs,
    l2_star,
    largest_gap,
    orientation_order,
    pair_correlation,
    pair_histogram,
    radial_power,
    seam_test,
    spacing,
    spectral_figures,
    spectrum,
)
from ._noise import Noise
from ._partition import Partition
from ._sampler import DISC, Method, Sampler, methods
from ._table import measure

__version__ = version("skerry")

__all__ = [
    "DISC",
    "Method",
    "Noise",
    "OrientationOrder",
    "Partition",
    "Sampler",
    "Seams",
    "Spacing",
    "SpectralFigures",
    "anisotropy",
    "bounding_box",
    "bulk_gap",
    "close_pairs",
    "depth_for_step",
    "hash_grid",
    "hash_keys",
    "l2_star",
    "largest_gap",
    "measure",
    "methods",
    "orientation_order",
    "pair_correlation",
    "pair_histogram",
    "radial_power",
    "seam_test",
    "spacing",
    "spectral_figures",
    "spectrum",
    "targets",
]
