"""The roster's ids in order, kept up from each change so that no key press walks thousands of characters."""

from bisect import bisect_left, insort
from typing import NamedTuple

from gmrules.ids import CharacterId
from gmscreen.model.campaign import Campaign, Changes


class _Ids(NamedTuple):
    npcs: list[CharacterId]
    party: list[CharacterId]


class RosterIndex:
    """The ids of the party and of the NPCs, each oldest first."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._cached: _Ids | None = None

    def _ids(self) -> _Ids:
        if self._cached is None:
            roster = self._campaign.roster()
            self._cached = _Ids(
                npcs=[c.id for c in roster if not c.sheet.pc], party=[c.id for c in roster if c.sheet.pc]
            )
        return self._cached

    @property
    def npcs(self) -> list[CharacterId]:
        return self._ids().npcs

    @property
    def party(self) -> list[CharacterId]:
        return self._ids().party

    def catch_up(self, changes: Changes) -> None:
        if changes.rows is None or self._cached is None:
            self._cached = None
            return
        for row in changes.of("characters"):
            who = CharacterId(row.id)
            for ids in (self.npcs, self.party):
                place = bisect_left(ids, who)
                if ids[place : place + 1] == [who]:
                    del ids[place]
            character = self._campaign.characters.get(who)
            if character and not character.deleted:
                insort(self.party if character.sheet.pc else self.npcs, who)
