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
from gmscreen.documents.export import export
from gmscreen.documents.jobs import TITLES, Job, usual_reader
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
    parser.add_argument("what", choices=[*TITLES, *_DATA_EXPORTS])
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
    viewer = players.viewer_named(campaign, arguments.reader or str(usual_reader(arguments.what)))
    job = Job(arguments.what, viewer, summarise=arguments.summary, paper=arguments.paper, font=arguments.font)
    job = job._replace(save_ink=arguments.save_ink, tiles=arguments.tiles, caption=arguments.caption)
    if arguments.what in ("map", "wanted") and not arguments.only:
        raise UserError(f"Name the {'map' if arguments.what == 'map' else 'character'} with --only.")
    if arguments.what == "map":
        return job._replace(
            number=find(arguments.only[0], Book(campaign).maps(), lambda page: (page.title,), "map").id
        )
    if arguments.what != "handout":
        only = tuple(characters.named(campaign, name).id for name in arguments.only) or None
        return job._replace(number=arguments.session if arguments.what == "log" else None, only=only)
    if len(arguments.only) != 1:
        raise UserError("Name one handout with --only.")
    return job._replace(
        number=find(arguments.only[0], campaign.handouts, lambda handout: (handout.title,), "handout").id
    )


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
