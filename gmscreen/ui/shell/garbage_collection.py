"""Sparing the garbage collector what lives as long as the window."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def long_lived_objects() -> Iterator[None]:
    """Make the garbage collector ignore whatever the block creates, until `gc.unfreeze` is called."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
