"""Giving a campaign the tables and templates that its rulebook comes with."""

from typing import Any

from msgspec.structs import replace

from gmrules import belongings
from gmrules.game.instance import AnyGame
from gmrules.matching import fold
from gmrules.npcs.stat_lines import read_stat_line
from gmscreen.actions import possessions, random_tables
from gmscreen.model import entry_kinds
from gmscreen.model.campaign import Campaign
from gmscreen.model.records import Template


def templates_of(game: AnyGame) -> dict[str, Template[Any]]:
    """Return the game's own templates, by folded name."""
    lines = filter(None, (read_stat_line(game, line) for line in game.definition.templates))
    return {fold(line.sheet.name): Template(0, line.sheet, things=line.things) for line in lines}


def _rearm(campaign: Campaign, old: Template[Any], new: Template[Any]) -> None:
    """Give a template's new gear to the NPCs who were made from it and still have just the old."""
    before, after = (campaign.game.sheets.held(one.sheet) for one in (old, new))
    for one in campaign.characters.mentioning(old.sheet.name) if before != after else ():
        held = belongings.only_belongings(one.tracks)
        if not one.sheet.pc and before.items() <= held.items():
            others = {track: count for track, count in held.items() if track not in before}
            possessions.set_held(campaign, one.id, after | others, entry_kinds.STARTING_GEAR)


def stock(campaign: Campaign, before: AnyGame | None = None) -> None:
    """Add what the rulebook has that the one `before` lacked. What the GM has changed or deleted stays so."""
    old_tables = {fold(table.name): table for table in before.definition.tables} if before else {}
    stored = {fold(one.table.name): one for one in campaign.tables}
    for table in campaign.game.definition.tables:
        if (own := stored.get(key := fold(table.name))) and own.table == old_tables.get(key):
            campaign.tables.change(own.id, table=table)
        elif not own and key not in old_tables:
            random_tables.add(campaign, [table])
    old, saved = (
        templates_of(before) if before else {},
        {fold(one.sheet.name): one for one in campaign.templates},
    )
    for key, template in templates_of(campaign.game).items():
        if (same := saved.get(key)) and replace(same, id=0) == old.get(key):
            campaign.templates.put(replace(template, id=same.id))
            _rearm(campaign, same, template)
        elif not same and key not in old:
            campaign.templates.put(replace(template, id=campaign.templates.next_id()))
