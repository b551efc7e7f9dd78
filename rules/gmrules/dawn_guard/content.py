"""The kinds of content that Dawn Guard's generator draws on."""

from typing import Annotated, Literal

from msgspec import Meta

from gmrules.content import Item
from gmrules.dawn_guard.character import AVERAGE, COMBAT, DEFENCE, Health
from gmrules.values import Name, Score, Text


class Role(Item, frozen=True, kw_only=True):
    key = "roles"
    noun = "role"

    text: Text = ""
    stats: Annotated[
        tuple[Literal["body", "mind", "soul"], ...],
        Meta(description="Most important first: body, mind, soul."),
    ] = ()
    equipment: tuple[Name, ...] = ()
    pockets: tuple[Name, ...] = ()
    minion: bool = False


class Thing(Item, frozen=True, kw_only=True):
    key = "things"
    noun = "strange thing"

    metaphor: Name = ""
    truth: Text = ""
    body: Score = AVERAGE
    mind: Score = AVERAGE
    soul: Score = AVERAGE
    health: Health = 40
    combat: Score = COMBAT
    defence: Score = DEFENCE
    look: Text = ""
    manner: Text = ""
    want: Text = ""
    secret: Text = ""

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, self.metaphor
