"""A row of `skerry measure`."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arguments import UNIT_BOX, Box, as_box, real
from ._arrays import one_set
from ._measures import Spacing, SpectralFigures, bounding_box

_DEFAULT = "n,min_dist,mean_nn,min_dist_hex,mean_nn_hex,largest_gap,close_pairs,l2_star"


def measure(
    points: ArrayLike,
    *,
    box: Box | Literal["auto"] = UNIT_BOX,
    torus: bool = False,
    radius: float | None = None,
    measures: str | Iterable[str] = _DEFAULT,
    threads: int = 1,
    target: str | None = None,
) -> dict[str, float]:
    """Columns of `skerry measure`, by name. Those that need a radius are NaN without one.

    `measures` is a list of names, or the same joined by commas, or "all". There is no `checksum`.
    The box "auto" is the points' bounding box.
    """
    at = one_set(points)
    edges = bounding_box(at) if isinstance(box, str) and box == "auto" else as_box(box)
    domain = (edges, bool(torus), threads, target)

    def at_radius(find: Callable[[float], float]) -> Callable[[], list[float]]:
        return lambda: [np.nan if radius is None else find(real("radius", radius))]

    def spectral_figures() -> list[float]:
        nyquist, oscillation = _core.spectral_figures(at, *domain)
        return [nyquist or np.nan, oscillation]

    # Each call gives several columns.
    calls: dict[tuple[str, ...], Callable[[], Sequence[float]]] = {
        ("n",): lambda: [len(at)],
        Spacing._fields: lambda: _core.spacing(at, *domain),
        ("largest_gap",): lambda: _core.largest_gap(at, *domain),
        ("close_pairs",): at_radius(lambda r: _core.close_pairs(at, r, *domain)),
        ("l2_star",): lambda: [_core.l2_star(at, edges, threads, target)],
        ("orientation_order", "orientation_order_psa"): lambda: _core.orientation_order(
            at, *domain
        ),
        SpectralFigures._fields: spectral_figures,
        ("packing",): at_radius(lambda r: _core.packing(at, r, edges)),
        ("bulk_packing",): at_radius(lambda r: _core.bulk_packing(at, r, edges)),
        ("low_power",): lambda: [_core.low_power(at, edges, threads, target)],
        ("cell_power",): at_radius(lambda r: _core.cell_power(at, r, edges)),
        ("bulk_gap",): lambda: _core.bulk_gap(at, *domain),
    }
    known = [name for names in calls for name in names]
    if isinstance(measures, str):
        measures = known if measures == "all" else [name.strip() for name in measures.split(",")]
    wanted = list(measures)
    for name in wanted:
        if name not in known:
            raise ValueError(f"measure {name!r} is not one of {', '.join(known)}")
    found: dict[str, float] = {}
    for names, call in calls.items():
        if any(name in wanted for name in names):
            found.update(zip(names, call(), strict=True))
    return {name: found[name] for name in wanted}
