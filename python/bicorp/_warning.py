"""Warnings that point at the user's own line."""

import inspect
import os
import warnings

from .errors import BicorpWarning


def warn(message: str) -> None:
    level, frame = 1, inspect.currentframe()
    while frame and os.path.dirname(frame.f_code.co_filename) == os.path.dirname(__file__):
        level, frame = level + 1, frame.f_back
    warnings.warn(message, BicorpWarning, stacklevel=level)
