"""Dawn Guard: surreal horror on a postcard."""

from gmrules.dawn_guard.game import DawnGuard
from gmrules.dawn_guard.syllables import syllables

__all__ = ["DawnGuard", "syllables"]
