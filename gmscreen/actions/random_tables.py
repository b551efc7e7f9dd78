"""The campaign's random tables and saved rolls."""

from collections.abc import Sequence

from msgspec.structs import replace

from gmrules.dice import Dice, parse
from gmrules.matching import fold
from gmrules.random_tables import RandomTable, TableRoll, by_name, coverage, roll_table
from gmrules.text import numbered
from gmscreen.actions import links, log
from gmscreen.model import entry_kinds
from gmscreen.model.audiences import Addressing
from gmscreen.model.book_records import Target
from gmscreen.model.campaign import Campaign
from gmscreen.model.ids import TableId
from gmscreen.model.records import GM_ONLY, Rolled, SavedRoll, StoredTable


def library(campaign: Campaign) -> dict[str, RandomTable]:
    return by_name(stored.table for stored in campaign.tables)


def add(campaign: Campaign, tables: Sequence[RandomTable]) -> list[StoredTable]:
    """Add random tables, numbering any whose name is taken rather than overwriting."""
    added = []
    with campaign.action("Add a table" if len(tables) == 1 else f"Add {len(tables)} tables"):
        taken = set(library(campaign))
        for table in tables:
            names = (numbered(table.name[:190], n) for n in range(1, len(taken) + 2))
            name = next(name for name in names if fold(name) not in taken)
            taken.add(fold(name))
            added.append(
                campaign.tables.put(StoredTable(campaign.tables.next_id(), replace(table, name=name)))
            )
    return added


def save(campaign: Campaign, table_id: TableId, table: RandomTable, run: str = "") -> None:
    coverage(table)  # refuses a die that can't be read
    with campaign.action("Edit a table", run):
        if table.name != campaign.tables[table_id].table.name:
            links.before_renaming(campaign, Target("table", table_id), run)
        campaign.tables.change(table_id, table=table)


def delete(campaign: Campaign, table_id: TableId) -> None:
    with campaign.action("Delete a table"):
        campaign.tables.remove(table_id)


def log_roll(
    campaign: Campaign, table: RandomTable, rolled: TableRoll, audience: Addressing = GM_ONLY
) -> None:
    """Log a roll on a table as finished text, so that it is never rolled again."""
    with campaign.action(f"Roll on {table.name}"):
        log.record(
            campaign,
            entry_kinds.TableRolled(table.name, Rolled(table.die, (rolled.total,)), rolled.text),
            audience,
        )


def roll_on(campaign: Campaign, table: RandomTable, dice: Dice, audience: Addressing = GM_ONLY) -> TableRoll:
    rolled = roll_table(table, library(campaign), dice)
    dice.finish()
    log_roll(campaign, table, rolled, audience)
    return rolled


def save_roll(campaign: Campaign, expression: str) -> None:
    parse(expression)
    with campaign.action("Save a roll"):
        if all(saved.expression != expression for saved in campaign.saved_rolls):
            campaign.saved_rolls.put(SavedRoll(campaign.saved_rolls.next_id(), expression))


def forget_roll(campaign: Campaign, roll_id: int) -> None:
    with campaign.action("Forget a saved roll"):
        campaign.saved_rolls.remove(roll_id)
