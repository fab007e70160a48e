"""The kinds of the `regions` sampler, from the forms that callers give them in."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from ._arguments import real, unsigned

Kinds = str | Sequence[str | tuple[str, float | None]] | Mapping[str, float | None]


def parse_kinds(kinds: Kinds) -> list[tuple[str, float | None]]:
    entries = kinds.split(",") if isinstance(kinds, str) else kinds
    parsed = []
    for kind in entries.items() if isinstance(entries, Mapping) else entries:
        if isinstance(kind, str):
            fill, colon, radius = kind.partition(":")
            kind = (fill.strip(), float(radius) if colon else None)
        if not isinstance(kind, Sequence) or len(kind) != 2:
            raise ValueError(f"each of kinds must be a name, or a name and a radius, not {kind!r}")
        parsed.append((kind[0], None if kind[1] is None else real("a kind's radius", kind[1])))
    if not parsed:
        raise ValueError("kinds is empty")
    return parsed


def kind_at(function: Callable[[int, int], int], i: int, j: int) -> int:
    kind: Any = function(i, j)
    return unsigned("what kind_of gives", int(kind) if isinstance(kind, np.bool_) else kind)
