"""What a campaign stores of a rulebook's characters."""

from gmrules.character import Sheet
from gmrules.values import Name


class RulebookSheet(Sheet, frozen=True, kw_only=True):
    """`stats` also keeps those that the rulebook has since dropped, in case they return."""

    kind: Name = ""
