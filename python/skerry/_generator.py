from typing import Any

import numpy as np


class Generator:
    """An immutable value that is rebuilt from its keywords, and so pickles as them."""

    def __init__(self, arguments: dict[str, Any]) -> None:
        self._keywords = {
            name: value.item() if isinstance(value, np.ndarray) and value.ndim == 0 else value
            for name, value in arguments.items()
            if name not in ("self", "__class__")
        }

    def __getstate__(self) -> dict[str, Any]:
        return {k: v for k, v in vars(self).items() if k not in ("_core", "_functions")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        # A subclass may take other arguments, so this goes to the class whose keywords they are.
        family: Any = next(kind for kind in type(self).__mro__ if Generator in kind.__bases__)
        family.__init__(self, **state["_keywords"])
        vars(self).update(state)

    def __repr__(self) -> str:
        given = (f"{name}={value!r}" for name, value in self._keywords.items() if value is not None)
        return f"{type(self).__name__}({', '.join(given)})"
