"""What the GM declares before a Gloranthan conflict."""

from typing import Literal

from gmrules.exchange import Declaration
from gmrules.values import Name, Score, Value

Mode = Literal["fight", "con", "contest", "task", "spell", "spirit", "disengage", "raise"]
Length = Literal["round", "escape", "end"]


class Stance(Value, frozen=True):
    """No `skill` means the best weapon; no `stat`, the skill's own. `stat` may be "strength", for a feat.

    `wounded` is who on this side takes a wound, and `depth` how deep this side's wounds go.
    """

    skill: Name = ""
    stat: str = ""
    tactics: Score = 0
    helpers: tuple[int, ...] = ()
    wounded: int | None = None
    depth: Score | None = None


class Conflict(Declaration, frozen=True, kw_only=True):
    """Spirit combat runs for a `round`, until someone's `escape` or destruction, or to the `end`."""

    mode: Mode = "fight"
    first: Stance = Stance()
    second: Stance = Stance()
    difficulty: Score = 6
    spell: Name = ""
    length: Length = "round"

    @property
    def is_attack(self) -> bool:
        return self.mode not in ("disengage", "raise")

    @property
    def involved(self) -> tuple[int, ...]:
        return (*super().involved, *self.first.helpers, *self.second.helpers)
