"""What a campaign stores of a rulebook's characters."""

from msgspec import field

from gmrules.character import Sheet
from gmrules.values import Name, Text


class RulebookSheet(Sheet, frozen=True, kw_only=True):
    """A rulebook character's sheet. `stats` keeps any that the rulebook has dropped, in case they return."""

    kind: Name = ""
    words: dict[str, Text] = field(default_factory=dict)
    # Each entry as it was typed. A list of possessions is a copy of the character's, kept by `holding`.
    lists: dict[str, tuple[Text, ...]] = field(default_factory=dict)
