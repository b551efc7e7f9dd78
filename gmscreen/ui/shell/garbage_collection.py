"""Sparing the garbage collector what lives as long as the window."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def long_lived_objects() -> Iterator[None]:
    """The collector ignores whatever is made inside, now and later. `gc.unfreeze` undoes it."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
