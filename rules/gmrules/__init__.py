"""The rules of Dawn Guard and Glorantha by email, and dice. docs/api.md lists what is public."""

from gmrules.errors import UserError

__all__ = ["UserError"]
