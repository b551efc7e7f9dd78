"""`import` and `table`, and the options that settle how a file is read."""

from argparse import Namespace
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from gmrules import UserError
from gmrules.dice.exact import percent
from gmrules.dice.sources import dice_from
from gmrules.errors import quoted
from gmrules.markdown.plain import plain_words
from gmrules.matching import find
from gmrules.random_tables import RandomTable, TableRoll, by_name, coverage, roll_table
from gmscreen.actions import random_tables
from gmscreen.cli.characters import roster_output
from gmscreen.cli.opening import opened
from gmscreen.cli.parsing import Output, Parser, warn
from gmscreen.transfer.importers import CHOOSABLE, IMPORTERS, Importer, importers_for
from gmscreen.transfer.incoming import Incoming
from gmscreen.transfer.rosters import roster_reader
from gmscreen.transfer.source import SEPARATORS, Choices
from gmscreen.transfer.tables import table_reader
from gmscreen.transfer.tables.drafts import ReadTable
from gmscreen.transfer.tables.roles import ROLES

_SEPARATORS = {name: sign for sign, name in SEPARATORS.items()}


def _reading_options(parser: Parser, columns: str) -> None:
    group = parser.add_argument_group("how to read it, where the guess is wrong")
    group.add_argument("--encoding", default="", help="such as utf-8, cp1252 or cp1251")
    group.add_argument("--separator", choices=[*_SEPARATORS, ",", ";", "|"], metavar="|".join(_SEPARATORS))
    group.add_argument("--header", metavar="LINE", type=int, help="the header's line; 0 for none")
    group.add_argument("--columns", metavar="A,B,…", default="", help=f"what each column is: {columns}")
    group.add_argument(
        "--skip", metavar="LINE", type=int, action="append", default=[], help="leave it out; may repeat"
    )


def _choices(arguments: Namespace, known_columns: Collection[str]) -> Choices:
    columns = [name.strip().lower() for name in arguments.columns.split(",")] if arguments.columns else []
    if unknown := [name for name in columns if name not in known_columns]:
        raise UserError(f"A column can't be {quoted(unknown[0])}. Choose from {', '.join(known_columns)}.")
    return Choices(
        encoding=arguments.encoding,
        separator=_SEPARATORS.get(arguments.separator, arguments.separator or ""),
        header=arguments.header,
        columns={None: columns} if columns else {},
        left_out=frozenset(arguments.skip),
    )


def import_options(parser: Parser) -> None:
    parser.campaign_option()
    parser.add_argument(
        "source",
        metavar="SOURCE",
        type=Path,
        help="an adventure, creatures, tables, a roster, a sheet, a TOML pack, or a folder of Markdown",
    )
    parser.add_argument("--as", dest="kind", choices=CHOOSABLE, help="what it holds, if that is unclear")
    parser.add_argument(
        "--create", action="store_true", help="add the cults, skills and spells that the campaign lacks"
    )
    parser.add_argument(
        "--overwrite", action="store_true", help="where a page and its file have both changed, take the file"
    )
    parser.add_argument(
        "--split", metavar="LEVEL", type=int, help="make pages at headings down to this level"
    )
    _reading_options(parser, "a key of add, name or ignored")


def _importer_for(file: Incoming, arguments: Namespace) -> Importer:
    """Return the importer that the options name or imply, or else the one that is sure of the file."""
    if arguments.kind or arguments.split is not None:
        return IMPORTERS[arguments.kind or "adventure"]
    if arguments.create or "name" in file.choices.columns.get(None, ()):
        return IMPORTERS["roster"]
    found, is_sure = importers_for(file)
    if not is_sure:
        choices = " or ".join(f"--as {one.key}" for one in found)
        raise UserError(f"It isn't clear what {file.name} holds. Add {choices}.")
    return found[0]


def import_command(arguments: Namespace) -> Output:
    with opened(arguments.campaign) as campaign:
        of_a_roster = [*roster_reader.known_fields(campaign.game), roster_reader.IGNORED]
        choices = replace(
            _choices(arguments, ROLES if arguments.kind == "tables" else of_a_roster),
            split=arguments.split,
            create=arguments.create,
            overwrite=arguments.overwrite,
        )
        file = Incoming(campaign.game, arguments.source, choices)
        importer = _importer_for(file, arguments)
        if isinstance(importer.take, str):
            raise UserError(f"{file.name} is {importer.title.lower()}. Use “{importer.take}”.")
        report = importer.take(campaign, file)
        warn(report.warnings)
        if isinstance(report.added, list):
            return roster_output(campaign, report.added)
        return Output(f"Imported {report.text}.", report.added)


def table_options(parser: Parser) -> None:
    parser.add_argument(
        "source", metavar="SOURCE", type=Path, nargs="?", help="a file; or else the campaign's"
    )
    parser.add_argument("--show", action="store_true", help="print how it was read")
    parser.add_argument("--name", help="which table to roll on; the first by default")
    parser.campaign_option(required=False)
    parser.dice_options()
    _reading_options(parser, ", ".join(ROLES))


def _shown(read: ReadTable, warnings: list[str]) -> Output:
    table = read.table
    rows = list(zip(table.rows, coverage(table).chances, strict=True))
    lines = [f"{table.name} ({table.die})"]
    lines += [f"  {row.key:>9} {percent(chance, 1):>7}  {row.text}" for row, chance in rows]
    lines += [f"  Warning: {warning}" for warning in warnings]
    listed_rows = [{"roll": row.key, "text": row.text, "chance": chance} for row, chance in rows]
    value = {
        "name": table.name,
        "die": table.die,
        "rows": listed_rows,
        "warnings": warnings,
        "skipped": read.skipped,
    }
    return Output("\n".join(lines), value)


def _rolled(table: RandomTable, rolled: TableRoll) -> Output:
    text = plain_words(rolled.text)
    return Output(text, {"table": table.name, "total": rolled.total, "text": text})


def _own_table(arguments: Namespace) -> Output:
    if not (arguments.campaign and arguments.name):
        raise UserError("Name a file of tables, or one of a campaign's with -c and --name.")
    with opened(arguments.campaign) as campaign:
        table = find(
            arguments.name, random_tables.library(campaign).values(), lambda one: (one.name,), "table"
        )
        if arguments.show:
            shown = _shown(ReadTable(table, [], [], []), coverage(table).warnings)
            return Output(shown.text, [shown.value])
        rolled = random_tables.roll_on(campaign, table, dice_from(arguments.dice, arguments.seed))
    return _rolled(table, rolled)


def table_command(arguments: Namespace) -> Output:
    if not arguments.source:
        return _own_table(arguments)
    reading = table_reader.read_file(arguments.source, _choices(arguments, ROLES))
    tables = reading.required()
    library = by_name(one.table for one in tables)
    if arguments.name:
        tables = [find(arguments.name, tables, lambda one: (one.table.name,), "table")]

    def warnings(read: ReadTable) -> list[str]:
        of_the_file = [*map(str, reading.source.doubts), *reading.failures] if read is tables[0] else []
        return [*of_the_file, *read.notes, *table_reader.warnings(read.table, library)]

    if arguments.show:
        shown = [_shown(read, warnings(read)) for read in tables]
        return Output("\n".join(one.text for one in shown), [one.value for one in shown])
    table, dice = tables[0].table, dice_from(arguments.dice, arguments.seed)
    rolled = roll_table(table, library, dice)
    dice.finish()
    if arguments.campaign:
        with opened(arguments.campaign) as campaign:
            random_tables.log_roll(campaign, table, rolled)
    warn(warnings(tables[0]))
    return _rolled(table, rolled)
