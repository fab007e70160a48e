"""The field and the mask of the `variable` sampler, from the forms that callers give them in."""

from collections.abc import Callable
from functools import partial
from numbers import Real
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arguments import Box, as_box, real, whole
from ._arrays import as_numbers
from ._noise import Noise

OfPlaces = Callable[[NDArray[np.float64], NDArray[np.float64]], ArrayLike]
"""A function of arrays of x and y."""
Field = Literal["noise"] | Noise | OfPlaces | ArrayLike
Mask = OfPlaces | ArrayLike


def snapshot(name: str, value: Any) -> Any:
    """A picture as greys in 0..1 that no later change can reach; anything else as it is."""
    if value is None or callable(value) or isinstance(value, (str, Noise, Real)):
        return value
    pixels = as_numbers(name, value, "fiub")
    if pixels.ndim != 2:
        raise ValueError(
            f"{name} must be a grey picture of shape (height, width), not {pixels.shape}"
        )
    if pixels.dtype.kind == "u" and pixels.itemsize <= 2:
        if pixels.size > 0 and pixels.max() == 1:
            raise ValueError(f"{name} is {pixels.dtype} but only 0 and 1; give it as bool or float")
        pixels = pixels / np.iinfo(pixels.dtype).max
    return np.array(pixels, np.float32, order="C")


def _ask(name: str, function: OfPlaces, x: NDArray[Any], y: NDArray[Any]) -> NDArray[Any]:
    answer = as_numbers(f"what the {name} function gives", function(x, y), "fiub")
    if answer.shape not in ((), x.shape):
        raise ValueError(f"the {name} function gave the shape {answer.shape} for {x.shape}")
    return np.broadcast_to(answer, x.shape)


def _field_at(
    function: OfPlaces, i: int, j: int, width: int, height: int, step: float
) -> NDArray[np.float32]:
    x, y = np.meshgrid(np.arange(i, i + width) * step, np.arange(j, j + height) * step)
    return np.ascontiguousarray(_ask("field", function, x, y), np.float32)


def _mask_at(function: OfPlaces, places: NDArray[np.float64]) -> NDArray[np.uint8]:
    allowed = _ask("mask", function, places[:, 0], places[:, 1])
    if allowed.dtype.kind == "f":
        raise ValueError(f"the mask function must give booleans, not {allowed.dtype}")
    return np.ascontiguousarray(allowed != 0, np.uint8)


class Steering:
    """Sets the field and the mask of `params`, as the command line's options of these names do."""

    def __init__(
        self, params: _core.SamplerParams, keywords: dict[str, Any], functions: list[Any]
    ) -> None:
        """Adds to `functions` those that must outlast `params`."""
        self._functions = functions
        self._params = params
        self._given = keywords
        self._plain = _core.Sampler("variable", params)
        self._has_noise = False
        self.image_box: Box | None = None

        self._set_field(keywords["field"])
        self._add_mask(keywords["mask"])
        if keywords["sea_level"] is not None:
            params.add_mask_noise(self._noise(), real("sea_level", keywords["sea_level"]))
        self._refuse_unless(keywords["field"] is not None, "field_samples", "a field")
        self._refuse_unless(self.image_box is not None, "image_box", "a picture")
        for name in ("field_cell", "field_octaves"):
            self._refuse_unless(self._has_noise, name, 'field="noise", or a sea_level')

    def _refuse_unless(self, applies: bool, name: str, needed: str) -> None:
        if self._given[name] is not None and not applies:
            raise ValueError(f"{name} needs {needed}")

    def _set_field(self, field: Any) -> None:
        if isinstance(field, str) and field != "noise":
            raise ValueError(
                f'field must be "noise" if it is text, not {field!r}; give a picture as an array'
            )
        if isinstance(field, (str, Noise)):
            self._params.set_field_noise(self._noise())
        elif isinstance(field, Real):
            if not 0 <= float(field) <= 1:
                raise ValueError(f"field must be in 0..1, not {field}")
            self._params.set_field_constant(float(field))
        elif callable(field):
            self._functions.append(partial(_field_at, field))
            self._params.set_field_function(self._functions[-1])
        elif field is not None:
            image = self._image(field)
            self._params.set_field_image(image)
            if self._given["field_samples"] is None:
                self._params.field_samples = image.samples_for(
                    self._plain.radius, self._plain.radius_max
                )

    def _add_mask(self, mask: Any) -> None:
        if callable(mask):
            self._functions.append(partial(_mask_at, mask))
            self._params.add_mask_function(self._functions[-1])
        elif isinstance(mask, np.ndarray):
            self._params.add_mask_image(self._image(mask))
        elif mask is not None:
            raise ValueError(f"mask must be a picture as an array, or a function, not {mask!r}")

    def _noise(self) -> _core.Noise:
        if isinstance(self._given["field"], Noise):
            return self._given["field"]._core
        self._has_noise = True
        cell, octaves = self._given["field_cell"], self._given["field_octaves"]
        return _core.noise_for_field(
            self._params.seed,
            self._plain.radius_max,
            None if cell is None else real("field_cell", cell),
            None if octaves is None else whole("field_octaves", octaves),
        )

    def _image(self, pixels: NDArray[np.float32]) -> _core.Image:
        height, width = pixels.shape
        if self.image_box is None:
            given = self._given["image_box"]
            if given is None and self._params.radius is None and self._params.density is None:
                raise ValueError("with a picture, give radius in pixels; or an image_box")
            self.image_box = (0, 0, width, height) if given is None else given
        return _core.Image(width, height, pixels, as_box(self.image_box))
