"""The part of a game that makes characters up."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from typing import Generic

from msgspec.structs import replace

from gmrules.character import S
from gmrules.content import Faculty, Mark
from gmrules.game.sheets import SheetRules
from gmrules.generation import PERSONAL, Randomness, Request

_SEXES: tuple[Mark, ...] = ("woman", "man")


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

    def stat_for(self, faculty: Faculty) -> str:
        """Return the stat that stands for strength, wits and so on; or "" if the game has none."""
        return ""

    def stat_words(self) -> dict[str, str]:
        """Map the game's own words for someone who is good at a stat to that stat."""
        return {}

    def usual_ranges(self, sheet: S) -> dict[str, tuple[int, int]]:
        """Return the lowest and highest that such a character usually has of each stat that varies."""
        return {}

    def for_person(self, request: Request) -> Request:
        """Settle what the request leaves open so that it gives an ordinary person, and no monster."""
        return request

    def for_creature(self, request: Request) -> Request:
        """Return the request for a creature that the game has no race or kind for."""
        return self.for_person(request)

    def with_might(self, request: Request, might: int) -> Request:
        """Return the request for someone above the usual, or with a `might` of -1 below it."""
        return request

    def as_asked(self, sheet: S, is_creature: bool) -> S:
        """Tidy a sheet that has been changed to fit a description."""
        return sheet

    def generate(
        self, request: Request, randomness: Randomness, keep: S | None = None, locked: Collection[str] = ()
    ) -> S:
        """Generate a legal character, keeping the `locked` fields of `keep` and those that they rest on."""
        held = {needed for field in locked for needed in (field, *self.locks()[field])}
        if keep and held & {"name", *PERSONAL}:
            request = request._replace(marks=request.marks or frozenset(keep.marks))
        elif not (request.name or request.marks & {"woman", "man", "beast"}):
            request = request._replace(marks=request.marks | {randomness.random.choice(_SEXES)})
        sheet = self.invent(request, randomness, keep or self.sheets.blank(""), held)
        sheet = replace(sheet, marks=tuple(sorted(request.marks)))
        return replace(sheet, **{key: getattr(keep, key) for key in ("name", *PERSONAL) if key in held})
