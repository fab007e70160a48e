from collections.abc import Callable
from functools import partial
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arguments import UNIT_BOX, Box, Hash, Whole, as_box, as_seed, real, whole
from ._arrays import output
from ._generator import Generator
from ._kinds import Kinds, kind_at, parse_kinds
from ._steering import Field, Mask, Steering, snapshot

DISC = np.dtype([("x", np.float64), ("y", np.float64), ("radius", np.float64), ("id", np.uint64)])
"""The rows of `Sampler.discs`."""

_FOR_ALL = ("method", "seed", "hash", "radius", "density")
# The keywords that go with one of the library's options.
_WITH = {
    "field": ("field_cell", "field_octaves"),
    "mask": ("sea_level", "image_box"),
    "kinds": ("kind_of",),
}
_COUNTS = ("candidates", "tries", "steps", "throws", "field_samples", "depth")


class Method(NamedTuple):
    """A way of making points."""

    name: str
    summary: str
    options: tuple[str, ...]
    """The keywords of `Sampler` that only this method takes."""
    endless: bool
    """Every box is a window on one set, so chunks made apart join without a seam."""
    has_radii: bool
    """Points differ in radius."""


def methods() -> list[Method]:
    """Every method that a `Sampler` can be built from."""
    return [
        Method(name, summary, tuple(k for o in options for k in (o, *_WITH.get(o, ()))), *traits)
        for name, summary, options, *traits in _core.methods()
    ]


_METHODS = {method.name: method for method in methods()}


class Sampler(Generator):
    """A point set, by the name of one of `methods()`. A keyword of another method is refused.

    Args:
        radius, density: The spacing. Give at most one: density * radius**2 = 0.65 gives the other,
            and with neither the density is 256.
        rounds: Of priority, 1 to 64 or "all"; 3 by default.
        candidates: Of priority in each cell; 1 by default.
        tries: Of bridson; 30 by default.
        steps: Of lloyd; 20 by default.
        throws: Of darts, for each point of the density; 100 by default.
        torus: For priority, maximal and darts: the box is one tile of a repeating pattern.
        radius_max: Of variable; twice the radius by default.
        field: Goes from 0 for the least radius to 1 for the greatest. It is "noise", a `Noise`, a
            constant, a picture, or a function of arrays of x and y. With none, each point draws its
            own radius. A picture is a 2D array of floats in 0..1, booleans, uint8 or uint16.
        mask: A picture, with no points where it is dark; or a function that gives booleans.
        sea_level: No points where the field's noise is under this.
        image_box: Where the pictures lie; by default a unit for each pixel. It is the default box.
        field_cell, field_octaves: Of "noise"; by default 16 * radius_max, and 3.
        field_samples: The field's nodes along radius_max, a power of two up to 32.
        kinds: Of regions, as "none,jittered:2,maximal" or [("priority", 2.0), "maximal"].
        kind_of: Gives the index in `kinds` of the region whose root is (i, j); by default a hash.
        cell, depth: Of the partition of regions; 1 and 8 by default.

    A function must always give one answer for a place, and be picklable for the sampler to be.
    """

    def __init__(
        self,
        method: str,
        *,
        seed: Whole = 0,
        hash: Hash = "mixed",
        radius: float | None = None,
        density: float | None = None,
        rounds: int | Literal["all"] | None = None,
        candidates: int | None = None,
        tries: int | None = None,
        steps: int | None = None,
        throws: int | None = None,
        torus: bool | None = None,
        radius_max: float | None = None,
        field: Field | None = None,
        mask: Mask | None = None,
        sea_level: float | None = None,
        image_box: Box | None = None,
        field_cell: float | None = None,
        field_octaves: int | None = None,
        field_samples: int | None = None,
        kinds: Kinds | None = None,
        kind_of: Callable[[int, int], int] | None = None,
        cell: float | None = None,
        depth: int | None = None,
    ) -> None:
        field, mask, torus = snapshot("field", field), snapshot("mask", mask), torus or None
        kinds = None if kinds is None else parse_kinds(kinds)
        image_box = None if image_box is None else as_box(image_box, "image_box")
        super().__init__(locals())
        self._refuse_foreign_keywords(method)

        params = _core.SamplerParams()
        params.seed, params.torus = as_seed(seed, hash), bool(torus)
        for name, value in self._keywords.items():
            if value is not None and name in _COUNTS:
                setattr(params, name, whole(name, value))
            elif value is not None and name in ("radius", "density", "radius_max", "cell"):
                setattr(params, name, real(name, value))
        if rounds is not None:
            params.rounds = _core.ALL_ROUNDS if rounds == "all" else whole("rounds", rounds)
        for fill, own_radius in kinds or ():
            params.add_kind(fill, own_radius)
        # The extension only borrows these.
        self._functions: list[Any] = []
        if kind_of is not None:
            self._functions.append(partial(kind_at, kind_of))
            params.set_kind_function(self._functions[-1])
        pictures = None
        if method == "variable":
            pictures = Steering(params, self._keywords, self._functions).image_box
        self._box = UNIT_BOX if pictures is None else as_box(pictures)
        self._core = _core.Sampler(method, params)

    def _refuse_foreign_keywords(self, method: str) -> None:
        for name, value in self._keywords.items():
            if value is None or name in _FOR_ALL or method not in _METHODS:
                continue
            if name not in _METHODS[method].options:
                owners = ", ".join(m.name for m in _METHODS.values() if name in m.options)
                raise ValueError(f"{name} is for {owners}, not {method}")

    def _edges(self, box: Box | None) -> tuple[float, float, float, float]:
        return self._box if box is None else as_box(box)

    @property
    def method(self) -> Method:
        """What it was built from."""
        return _METHODS[self._keywords["method"]]

    @property
    def radius(self) -> float:
        """The spacing; where points differ in radius, the least."""
        return self._core.radius

    @property
    def density(self) -> float:
        """The nominal points per unit area."""
        return self._core.density

    def max_points(self, box: Box | None = None) -> int:
        """No seed puts more points than this in the box."""
        return self._core.max_points(self._edges(box))

    def points(
        self,
        box: Box | None = None,
        *,
        out: NDArray[np.float64] | None = None,
        threads: int = 1,
        target: str | None = None,
    ) -> NDArray[np.float64]:
        """The points of the half-open box (x0, y0, x1, y1), with the shape (n, 2).

        The default box is the unit square. With `out`, they are the first rows of it, and
        `max_points` rows are always enough.
        """
        if out is None:
            return self._core.points(self._edges(box), threads, target)
        out = output(out, (len(out), 2), np.float64)
        return out[: self._core.generate(self._edges(box), out, threads, target)]

    def discs(
        self, box: Box | None = None, *, threads: int = 1, target: str | None = None
    ) -> NDArray[Any]:
        """The same points, as records of `x`, `y`, `radius` and `id`.

        In an endless set an id names its point in every box; in any other it is the index. For
        regions, `id >> 60` is the index of the point's kind.
        """
        return self._core.discs(self._edges(box), threads, target).reshape(-1).view(DISC)
