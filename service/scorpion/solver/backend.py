"""The searches of `core`: compiled if the install could compile them, else interpreted."""

import importlib
import warnings
from typing import TYPE_CHECKING

from scorpion.solver.core import exports as interpreted

__all__ = ["COMPILED", "core", "interpreted"]

core = interpreted
if not TYPE_CHECKING:
    try:
        core = importlib.import_module("scorpion.solver._compiled")
    except ImportError as error:
        warnings.warn(
            f"The solver is not compiled ({error}), so hints and solutions will be about 100 times slower. "
            "Install a C compiler and Python's headers, then install scorpion-solitaire again.",
            RuntimeWarning,
            stacklevel=2,
        )

COMPILED: bool = core is not interpreted
