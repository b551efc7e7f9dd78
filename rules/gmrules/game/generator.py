"""The part of a game that makes characters up."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from typing import Generic

from msgspec.structs import replace

from gmrules.character import S
from gmrules.game.sheets import SheetRules
from gmrules.generation import PERSONAL, Randomness, Request


class Generator(ABC, Generic[S]):
    """A game's character generator. A subclass must give `invent`; the other methods have defaults."""

    def __init__(self, sheets: SheetRules[S]) -> None:
        self.sheets, self.setup = sheets, sheets.setup

    @abstractmethod
    def invent(self, request: Request, randomness: Randomness, keep: S, held: set[str]) -> S:
        """Make up a legal character that has the `held` fields of `keep`."""

    def locks(self) -> Mapping[str, tuple[str, ...]]:
        """Return the fields that a reroll can keep, each with the other fields that must stay with it."""
        return dict.fromkeys(("name", *PERSONAL), ())

    def choices(self) -> dict[str, list[str]]:
        """Return the options that may be requested, by the keys of `Request.of`."""
        return {}

    def nouns(self) -> dict[str, Request]:
        """Map each folded word or phrase, such as "trollkin" or "rank 3", to the request that it makes."""
        return {}

    def kind_of(self, sheet: S) -> str:
        """Return the `Request.kind` that makes another like this sheet, or "" for an ordinary person."""
        return ""

    def for_group(self, request: Request, randomness: Randomness) -> Request:
        """Settle what the request leaves open, so that a group is of one kind, and fit for a fight."""
        return request

    def generate(
        self, request: Request, randomness: Randomness, keep: S | None = None, locked: Collection[str] = ()
    ) -> S:
        """Generate a legal character, keeping the `locked` fields of `keep` and those that they rest on."""
        if keep is None:
            return self.invent(request, randomness, self.sheets.blank(""), set())
        held = {needed for field in locked for needed in (field, *self.locks()[field])}
        sheet = self.invent(request, randomness, keep, held)
        return replace(sheet, **{key: getattr(keep, key) for key in ("name", *PERSONAL) if key in held})
