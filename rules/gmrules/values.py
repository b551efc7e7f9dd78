"""The base of every stored value, and the limits on what it holds."""

from typing import Annotated

from msgspec import Meta, Struct

MAX_NAME = 200
MAX_TEXT = 100_000
MAX_AMOUNT = 9_999

Name = Annotated[str, Meta(max_length=MAX_NAME)]
Text = Annotated[str, Meta(max_length=MAX_TEXT)]
Score = Annotated[int, Meta(ge=-99, le=999)]


class Value(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The base of stored values. JSON omits defaults, so changing a field's default needs a migration."""
