"""The kinds of the `regions` sampler, from the forms that callers give them in."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from ._arguments import real, unsigned

Kinds = str | Sequence[str | tuple[str, float | None]] | Mapping[str, float | None]


def _parse_kind(text: str) -> tuple[str, float | None]:
    fill, colon, radius = text.partition(":")
    try:
        return fill.strip(), float(radius) if colon else None
    except ValueError:
        raise ValueError(f"a kind's radius must be a number, not {radius!r}") from None


def parse_kinds(kinds: Kinds) -> list[tuple[str, float | None]]:
    entries = kinds.split(",") if isinstance(kinds, str) else kinds
    parsed = []
    for kind in entries.items() if isinstance(entries, Mapping) else entries:
        if isinstance(kind, str):
            kind = _parse_kind(kind)
        if not isinstance(kind, Sequence) or len(kind) != 2:
            raise ValueError(f"each of kinds must be a name, or a name and a radius, not {kind!r}")
        parsed.append((kind[0], None if kind[1] is None else real("a kind's radius", kind[1])))
    if not parsed:
        raise ValueError("kinds is empty")
    return parsed


def kind_at(function: Callable[[int, int], int], i: int, j: int) -> int:
    kind: Any = function(i, j)
    return unsigned("what kind_of gives", int(kind) if isinstance(kind, np.bool_) else kind)
