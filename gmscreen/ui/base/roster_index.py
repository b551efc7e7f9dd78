"""The roster's ids in order, kept up from each change so that no key press walks thousands of characters."""

from bisect import bisect_left
from functools import cached_property

from gmscreen.model.campaign import Campaign, Changes


class RosterIndex:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign

    @cached_property
    def _lists(self) -> tuple[list[int], list[int]]:
        roster = self._campaign.roster()
        return [c.id for c in roster if not c.sheet.pc], [c.id for c in roster if c.sheet.pc]

    @property
    def npcs(self) -> list[int]:
        return self._lists[False]

    @property
    def party(self) -> list[int]:
        return self._lists[True]

    def catch_up(self, changes: Changes) -> None:
        if changes.rows is None or "_lists" not in self.__dict__:
            self.__dict__.pop("_lists", None)
            return
        for row in changes.of("characters"):
            for ids in self._lists:
                place = bisect_left(ids, row.id)
                if ids[place : place + 1] == [row.id]:
                    del ids[place]
            if (character := self._campaign.characters.get(row.id)) and not character.deleted:
                ids = self._lists[character.sheet.pc]
                ids.insert(bisect_left(ids, row.id), row.id)
