"""`fight`, `forecast`, `note`, `log`, `undo` and `redo`."""

from argparse import Namespace
from fractions import Fraction
from typing import Any, cast

from gmrules import UserError
from gmrules.dice import TooCostly
from gmrules.dice.exact import percent
from gmrules.dice.sources import TypedDice, dice_from
from gmrules.dice.table import TableDice
from gmrules.exchange import Declaration
from gmrules.game.conflict import Outlook
from gmrules.games import GAMES
from gmrules.text import capitalised
from gmscreen.actions import characters, exchanges, log, players, presence
from gmscreen.cli.opening import opened
from gmscreen.cli.parsing import Output, Parser, warn
from gmscreen.model.audiences import USUAL
from gmscreen.model.campaign import Campaign
from gmscreen.model.records import EVERYONE
from gmscreen.visibility.absences import absence_warning, left_untold
from gmscreen.visibility.gate import view_for
from gmscreen.visibility.views import Line


def _line_json(line: Line) -> dict[str, Any]:
    return {"text": line.text, "kind": line.kind, "session": line.session, "at": line.at}


def forecast_options(parser: Parser) -> None:
    parser.campaign_option()
    parser.add_argument("first", metavar="A", help="the attacker")
    parser.add_argument("second", metavar="B", nargs="?", help="the defender, unless the move has none")
    group = parser.add_argument_group("A rulebook's game")
    group.add_argument("--move", metavar="NAME", help="by default, the plain attack")
    group.add_argument("--ask", metavar="NAME=VALUE", action="append", default=[], help="may repeat")
    for game in GAMES.values():
        group = parser.add_argument_group(game.title)
        for option in game.fight_options:
            shape: dict[str, Any] = (
                {"metavar": option.metavar} if option.metavar else {"action": "store_true"}
            )
            group.add_argument(f"--{option.name}", help=option.help, **shape)


def _declaration(campaign: Campaign, arguments: Namespace) -> Declaration:
    game = campaign.game
    given = {
        o.name: value
        for other in GAMES.values()
        for o in other.fight_options
        if (value := getattr(arguments, o.name))
    }
    given |= {key: text for key, text in (("move", arguments.move), ("ask", ",".join(arguments.ask))) if text}
    if foreign := given.keys() - {option.name for option in game.definition.fight_options}:
        raise UserError(f"--{min(foreign)} has no meaning in {game.title}.")
    first, second = (
        characters.named(campaign, name) for name in (arguments.first, arguments.second or arguments.first)
    )
    if offer := exchanges.on_offer(campaign, first.id):
        fighters = exchanges.fighters(campaign, offer[0])
        if taken := game.conflict.take_offer(offer[0], fighters, **given):
            return cast(Declaration, taken)
    if not (arguments.second or game.conflict.can_act_alone()):
        raise UserError("Name the defender too.")
    if arguments.second and first.id == second.id and not given.keys() & {"cast", "move"}:
        raise UserError(f"{first.name} can't be on both sides.")
    declared: Declaration = game.declare(first, second, **given)
    return declared


def forecast_command(arguments: Namespace) -> Output:
    with opened(arguments.campaign) as campaign:
        declared = _declaration(campaign, arguments)
        fighters = exchanges.fighters(campaign, declared)
        tables: Outlook = {"exchange": campaign.game.chances(declared, fighters)}
        offers: dict[str, dict[str, Fraction]] = {}
        try:
            tables |= campaign.game.outlook(declared, fighters)
            offers = campaign.game.conflict.offers(declared, fighters)
        except TooCostly as error:
            warn([str(error)])
    lines = [" against ".join(fighter.name for fighter in fighters.values())]
    for name, chances in tables.items():
        ran_out = name == "duel" and "duel_simulated" in tables
        titles = {"neither": "still going when the simulation stopped"} if ran_out else {}
        listed = ", ".join(
            f"{titles.get(key, key)} {percent(chance, 1)}" for key, chance in chances.items() if chance
        )
        lines.append(
            f"{capitalised(name).replace('_', ' ')}: "
            f"{'neither can ever be hurt' if chances.get('neither') == 1 and not ran_out else listed}"
        )
    return Output("\n".join(lines), {**tables, "offers": offers} if offers else tables)


def fight_options(parser: Parser) -> None:
    forecast_options(parser)
    parser.dice_options()
    parser.add_argument(
        "--players-dice", metavar="FACES", help="the players' faces or totals; the rest are rolled"
    )
    parser.reader_option()


def _dice(campaign: Campaign, arguments: Namespace) -> TableDice:
    source = dice_from(arguments.dice, arguments.seed)
    if arguments.players_dice is None:
        return TableDice(source)
    if arguments.dice:
        raise UserError("--dice gives every die, so it doesn't go with --players-dice.")
    party = campaign.characters.party_ids()
    return TableDice(source, TypedDice.read(arguments.players_dice).unused, party, party)


def fight_command(arguments: Namespace) -> Output:
    with opened(arguments.campaign) as campaign:
        with campaign.action("Roll an exchange"):
            declared = _declaration(campaign, arguments)
            audience = players.audience_named(campaign, arguments.reader)
            down = [
                c.name
                for who in declared.involved
                if campaign.game.sheets.is_out(c := campaign.characters[who])
            ]
            entries = exchanges.play_alone(campaign, declared, dice := _dice(campaign, arguments), audience)
        warn([f"{name} was already down." for name in down])
        warn([f"No die of a player's needed {number}." for number in dice.numbers])
        throws = [
            {"who": campaign.characters[one.who].name, "faces": one.faces, "typed": one.typed}
            for one in dice.all_throws
        ]
        if absent := left_untold(campaign, entries):
            warn([absence_warning(campaign, absent)])
        text = "\n".join(
            line.text for line in view_for(campaign, "gm").told(campaign.log.since(entries[0].id))
        )
        offer = campaign.game.conflict.offered(entries[-1].result)
    return Output(
        f"{text}\nOn offer: {offer.move}" if offer else text,
        {"outcome": entries[0].result.outcome, "text": text, "dice": throws},
    )


def note_options(parser: Parser) -> None:
    parser.campaign_option()
    parser.add_argument("text", metavar="TEXT", nargs="+")
    parser.reader_option()
    heading = parser.add_mutually_exclusive_group()
    heading.add_argument("--scene", action="store_true", help="make it a scene heading")
    parser.add_argument(
        "--with",
        dest="present",
        metavar="NAME",
        action="append",
        default=[],
        help="with --scene: a player or their character who is present; may repeat",
    )
    heading.add_argument("--session", action="store_true", help="start the next session, with this title")


def note_command(arguments: Namespace) -> Output:
    text = " ".join(arguments.text)
    if arguments.present and not arguments.scene:
        raise UserError("--with says who is in a scene, so it needs --scene. For one note, use --for.")
    with opened(arguments.campaign) as campaign:
        audience = players.audience_named(campaign, arguments.reader)
        if arguments.session:
            if audience not in (USUAL, EVERYONE):
                raise UserError("A session's title is for everyone, so --session doesn't go with --for.")
            entry = log.start_session(campaign, text)
        elif arguments.scene:
            present = players.audience_named(campaign, *arguments.present)
            entry = presence.start_scene(campaign, text, EVERYONE if present is USUAL else present, audience)
        else:
            entry = log.note(campaign, text, audience)
        [line] = view_for(campaign, "gm").told([entry])
    return Output(line.text, _line_json(line))


def log_options(parser: Parser) -> None:
    parser.campaign_option()
    parser.reader_option("gm")
    parser.add_argument("--session", metavar="N", type=int, help="only this session")


def log_command(arguments: Namespace) -> Output:
    with opened(arguments.campaign) as campaign:
        lines = list(
            view_for(campaign, players.viewer_named(campaign, arguments.reader)).lines(arguments.session)
        )
    return Output("\n".join(line.text for line in lines), [_line_json(line) for line in lines])


def undo_options(parser: Parser) -> None:
    parser.campaign_option()


redo_options = undo_options


def undo_command(arguments: Namespace) -> Output:
    with opened(arguments.campaign) as campaign:
        label = campaign.undo()
    return Output(f"Undone: {label}", {"undone": label})


def redo_command(arguments: Namespace) -> Output:
    with opened(arguments.campaign) as campaign:
        label = campaign.redo()
    return Output(f"Redone: {label}", {"redone": label})
