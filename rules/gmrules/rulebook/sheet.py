"""What a campaign stores of a rulebook's characters."""

from gmrules.character import Sheet
from gmrules.values import Name


class RulebookSheet(Sheet, frozen=True, kw_only=True):
    """A rulebook character's sheet. `stats` keeps any that the rulebook has dropped, in case they return."""

    kind: Name = ""
