from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

_Doubles: TypeAlias = NDArray[np.float64]
_Cells: TypeAlias = NDArray[np.int64]
_Edges: TypeAlias = tuple[float, float, float, float]
_Indices: TypeAlias = tuple[int, int]

ALL_ROUNDS: int

class Seed:
    def __init__(self, value: int, smallxx: bool, /) -> None: ...

class Partition:
    def __init__(
        self, seed: Seed, depth: int, cell: float, layer: int, period: _Indices | None, /
    ) -> None: ...
    def root(self, x: float, y: float, /) -> _Indices: ...
    def roots(self, points: _Doubles, out: _Cells, threads: int, target: str | None, /) -> None: ...
    def roots_adaptive(
        self,
        points: _Doubles,
        out: _Cells,
        layers: NDArray[np.uint8],
        threads: int,
        target: str | None,
        /,
    ) -> None: ...
    def distances(
        self, points: _Doubles, out: _Doubles, threads: int, target: str | None, /
    ) -> None: ...
    def sites(self, roots: _Cells, out: _Doubles, /) -> None: ...
    def root_of(self, label: int, x: float, y: float, /) -> _Indices: ...
    def raster(
        self,
        origin: _Indices,
        step: float,
        out: NDArray[np.uint32],
        threads: int,
        target: str | None,
        /,
    ) -> None: ...

class Noise:
    def __init__(
        self,
        seed: Seed,
        cell: float,
        three: bool,
        period: _Indices | None,
        octaves: int,
        ratio: float,
        softness: float,
        samples: int,
        bias: float,
        range: float,
        /,
    ) -> None: ...
    def value(self, x: float, y: float, /) -> float: ...
    def values(
        self, points: _Doubles, out: NDArray[np.float32], threads: int, target: str | None, /
    ) -> None: ...
    def raster(
        self,
        origin: _Indices,
        step: float,
        out: NDArray[np.float32],
        threads: int,
        target: str | None,
        /,
    ) -> None: ...

class Image:
    def __init__(
        self, width: int, height: int, pixels: NDArray[np.float32], box: _Edges, /
    ) -> None: ...
    def samples_for(self, radius: float, radius_max: float, /) -> int: ...

class SamplerParams:
    seed: Seed
    radius: float | None
    density: float | None
    rounds: int
    candidates: int
    tries: int
    steps: int
    throws: int
    torus: bool
    radius_max: float | None
    field_samples: int
    cell: float
    depth: int
    def set_field_constant(self, value: float, /) -> None: ...
    def set_field_noise(self, noise: Noise, /) -> None: ...
    def set_field_image(self, image: Image, /) -> None: ...
    def set_field_function(
        self, function: Callable[[int, int, int, int, float], NDArray[np.float32]], /
    ) -> None: ...
    def add_mask_noise(self, noise: Noise, sea_level: float, /) -> None: ...
    def add_mask_image(self, image: Image, /) -> None: ...
    def add_mask_function(self, function: Callable[[_Doubles], NDArray[np.uint8]], /) -> None: ...
    def add_kind(self, fill: str, radius: float | None, /) -> None: ...
    def set_kind_function(self, function: Callable[[int, int], int], /) -> None: ...

class Sampler:
    def __init__(self, method: str, params: SamplerParams, /) -> None: ...
    @property
    def radius(self) -> float: ...
    @property
    def radius_max(self) -> float: ...
    @property
    def density(self) -> float: ...
    def max_points(self, box: _Edges, /) -> int: ...
    def generate(self, box: _Edges, out: _Doubles, threads: int, target: str | None, /) -> int: ...
    def points(self, box: _Edges, threads: int, target: str | None, /) -> _Doubles: ...
    def discs(self, box: _Edges, threads: int, target: str | None, /) -> NDArray[np.uint64]: ...

def targets() -> list[str]: ...
def methods() -> list[tuple[Any, ...]]: ...
def depth_for_step(cell: float, step: float) -> int: ...
def noise_for_field(
    seed: Seed, radius_max: float, cell: float | None, octaves: int | None, /
) -> Noise: ...
def hash_keys(
    seed: Seed,
    a: NDArray[np.int32],
    b: NDArray[np.int32],
    salt: int,
    out: NDArray[np.uint32],
    threads: int,
    target: str | None,
    /,
) -> None: ...
def hash_grid(
    seed: Seed,
    origin: _Indices,
    salt: int,
    out: NDArray[np.uint32],
    threads: int,
    target: str | None,
    /,
) -> None: ...
def bounding_box(points: _Doubles, /) -> list[float]: ...
def spacing(
    points: _Doubles, box: _Edges, torus: bool, threads: int, target: str | None, /
) -> list[float]: ...
def largest_gap(
    points: _Doubles, box: _Edges, torus: bool, threads: int, target: str | None, /
) -> list[float]: ...
def bulk_gap(
    points: _Doubles, box: _Edges, torus: bool, threads: int, target: str | None, /
) -> list[float]: ...
def orientation_order(
    points: _Doubles, box: _Edges, torus: bool, threads: int, target: str | None, /
) -> list[float]: ...
def spectral_figures(
    points: _Doubles, box: _Edges, torus: bool, threads: int, target: str | None, /
) -> list[float]: ...
def close_pairs(
    points: _Doubles, radius: float, box: _Edges, torus: bool, threads: int, target: str | None, /
) -> int: ...
def l2_star(points: _Doubles, box: _Edges, threads: int, target: str | None, /) -> float: ...
def pair_histogram(
    points: _Doubles,
    max_distance: float,
    bins: int,
    box: _Edges,
    torus: bool,
    threads: int,
    target: str | None,
    /,
) -> NDArray[np.uint64]: ...
def pair_correlation(
    points: _Doubles,
    max_distance: float,
    bins: int,
    box: _Edges,
    torus: bool,
    threads: int,
    target: str | None,
    /,
) -> _Doubles: ...
def spectrum(
    points: _Doubles, max_frequency: int, box: _Edges, threads: int, target: str | None, /
) -> _Doubles: ...
def radial_power(max_frequency: int, power: _Doubles, box: _Edges, /) -> _Doubles: ...
def anisotropy(max_frequency: int, power: _Doubles, box: _Edges, /) -> _Doubles: ...
def seam_test(
    sampler: Sampler, box: _Edges, cuts: int, threads: int, target: str | None, /
) -> tuple[int, bool]: ...
def low_power(points: _Doubles, box: _Edges, threads: int, target: str | None, /) -> float: ...
def packing(points: _Doubles, radius: float, box: _Edges, /) -> float: ...
def bulk_packing(points: _Doubles, radius: float, box: _Edges, /) -> float: ...
def cell_power(points: _Doubles, radius: float, box: _Edges, /) -> float: ...
