"""`new` and `export`."""

from argparse import Namespace
from pathlib import Path

from gmrules import UserError
from gmrules.game import Game
from gmrules.matching import find
from gmscreen.actions import characters, players
from gmscreen.actions.new_campaign import PLAYS_LIKE, RULES_FREE, create
from gmscreen.cli.opening import opened
from gmscreen.cli.parsing import Output, Parser, warn
from gmscreen.documents.catalogue import DOCUMENTS
from gmscreen.documents.export import export
from gmscreen.documents.jobs import Job
from gmscreen.model.book.index import Book
from gmscreen.model.campaign import Campaign
from gmscreen.transfer import archive, packs
from gmscreen.transfer.rosters.roster_export import export_roster
from gmscreen.transfer.rulebooks import read_rulebook

_DATA_EXPORTS = {"roster": export_roster, "campaign": archive.export, "content": packs.export_pack}


def new_options(parser: Parser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--game", help=f"{', '.join((*PLAYS_LIKE, RULES_FREE))}, or a rulebook's .toml file")
    source.add_argument(
        "--from", dest="archive", metavar="JSON", type=Path, help="what “export campaign” wrote"
    )
    parser.add_argument("--example", action="store_true", help="fill it with the example's content")


def new_command(arguments: Namespace) -> Output:
    if arguments.archive:
        archive.restore(arguments.archive, arguments.file)
    elif arguments.game.lower().endswith(".toml"):
        create(arguments.file, "", arguments.example, read_rulebook(Path(arguments.game)))
    else:
        create(arguments.file, arguments.game, arguments.example)
    return Output(f"Made {arguments.file}", {"file": str(arguments.file)})


def export_options(parser: Parser) -> None:
    parser.add_argument("what", choices=[*DOCUMENTS, *_DATA_EXPORTS])
    parser.campaign_option()
    parser.add_argument("out", metavar="OUT", type=Path, help="its extension picks the format")
    parser.reader_option(None)
    parser.add_argument("--session", metavar="N", type=int, help="log: only this session")
    parser.add_argument("--summary", action="store_true", help="log: fold each fight into a summary")
    parser.add_argument(
        "--only",
        metavar="NAME",
        action="append",
        default=[],
        help="a character, the handout or the map; may repeat",
    )
    parser.add_argument("--tiles", metavar="N", type=int, default=1, help="map: pages along its longer side")
    parser.add_argument("--caption", metavar="TEXT", default="", help="wanted: the crime and the reward")
    parser.add_argument("--save-ink", action="store_true", help="leave off the backgrounds")
    parser.add_argument("--paper", choices=("a4", "letter"), type=str.lower)
    parser.add_argument("--font", metavar="FILE", help="a font for letters that the built-in ones lack")


def _job(campaign: Campaign, arguments: Namespace) -> Job:
    kind, names = DOCUMENTS[arguments.what], arguments.only
    job = Job(
        arguments.what,
        players.viewer_named(campaign, arguments.reader or kind.usual_reader),
        session=arguments.session,
        summarise=arguments.summary,
        paper=arguments.paper,
        font=arguments.font,
        save_ink=arguments.save_ink,
        tiles=arguments.tiles,
        caption=arguments.caption,
    )
    if noun := next((one for one in ("map", "handout") if one in kind.options), ""):
        if len(names) != 1:
            raise UserError(f"Name the {noun} with --only.")
        if noun == "map":
            return job._replace(map=find(names[0], Book(campaign).maps(), lambda one: (one.title,), noun).id)
        return job._replace(handout=find(names[0], campaign.handouts, lambda one: (one.title,), noun).id)
    if kind.needs_names and not names:
        raise UserError("Name the character with --only.")
    return job._replace(only=tuple(characters.named(campaign, name).id for name in names) or None)


def export_command(arguments: Namespace) -> Output:
    warnings = []
    with opened(arguments.campaign) as campaign:
        if arguments.what == "book" and not arguments.out.suffix:
            from gmscreen.transfer.vault.vault_export import export_folder

            export_folder(campaign, arguments.out, players.viewer_named(campaign, arguments.reader or "gm"))
        elif arguments.what not in _DATA_EXPORTS:
            warnings = export(campaign, _job(campaign, arguments), arguments.out)
        elif (arguments.reader or "gm").lower() != "gm":
            raise UserError(f"The {arguments.what} export holds secrets, so it is for the GM only.")
        else:
            _DATA_EXPORTS[arguments.what](campaign, arguments.out)
    warn(warnings)
    return Output(f"Wrote {arguments.out}", {"file": str(arguments.out), "warnings": warnings})


def rules_options(parser: Parser) -> None:
    parser.add_argument("rulebook", metavar="RULEBOOK", type=Path)


def rules_command(arguments: Namespace) -> Output:
    from gmrules.rulebook.game import definition_from
    from gmrules.rulebook.warnings import warnings

    game = Game(definition_from(read_rulebook(arguments.rulebook)))
    warn(found := warnings(game))
    return Output(
        f"{game.title} ({game.id}) can be played.", {"id": game.id, "title": game.title, "warnings": found}
    )
