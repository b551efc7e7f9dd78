"""`races`, `npc`, `add` and `list`."""

from argparse import Namespace
from collections.abc import Sequence

from gmrules import UserError
from gmrules.character import Fighter
from gmrules.errors import quoted
from gmrules.game import AnyFighter, AnyGame
from gmrules.games import GAMES
from gmrules.generation import Randomness, Request
from gmrules.glorantha import Glorantha
from gmrules.glorantha.constants import RACIAL_STATS
from gmrules.glorantha.content import Race
from gmrules.npc_orders import Order, check_count
from gmscreen.actions import characters
from gmscreen.cli.opening import opened
from gmscreen.cli.parsing import Output, Parser
from gmscreen.model.campaign import Campaign
from gmscreen.model.game_setup import build_game
from gmscreen.model.records import AnyCharacter
from gmscreen.transfer.rosters.roster_import import newcomer


def _stat_block(game: AnyGame, fighter: AnyFighter, full: bool) -> str:
    described = game.describe(fighter)
    numbers = "  ".join(f"{label} {value}" for label, value in described.stats)
    lines = [
        ": ".join(filter(None, (fighter.sheet.name + " (PC)" * fighter.sheet.pc, described.summary))),
        f"  {numbers}; {game.health_words(fighter)}",
    ]
    lines += [f"  {label}: {text}" for section in described.sections * full for label, text in section.rows]
    return "\n".join((*lines, *(f"  Fault: {fault}" for fault in game.faults(fighter.sheet))))


def roster_output(campaign: Campaign, listed: Sequence[AnyCharacter], full: bool = False) -> Output:
    text = ("\n\n" if full else "\n").join(
        _stat_block(campaign.game, character, full) for character in listed
    )
    return Output(
        text or "There are no characters yet.", [characters.as_json(campaign, one) for one in listed]
    )


def races_options(parser: Parser) -> None:
    parser.campaign_option(required=False)


def races_command(arguments: Namespace) -> Output:
    races = Glorantha().content.all(Race)
    if arguments.campaign:
        with opened(arguments.campaign) as campaign:
            races = campaign.game.content.all(Race) or races
    lines = [
        f"{'Race':22}" + "".join(f"{stat.capitalize():5}" for stat in RACIAL_STATS) + "Virtues and flaws"
    ]
    for race in races:
        ranges = "".join(f"{race.range_words(stat):5}" for stat in RACIAL_STATS)
        lines.append(f"{race.name:22}{ranges}{race.trait_words}".rstrip())
    keys = ("name", "ranges", "virtue", "virtue_cost", "flaws")
    return Output("\n".join(lines), [{key: getattr(race, key) for key in keys} for race in races])


def npc_options(parser: Parser) -> None:
    parser.add_argument("--game", choices=GAMES)
    parser.campaign_option(required=False)
    for name, about in (("race", "a race"), ("role", "a profession or role"), ("cult", "a cult")):
        parser.add_argument(f"--{name}", default="", help=f"{about}, or a unique part of its name")
    parser.add_argument("--kind", default="", help="minion, creature or strange; in Glorantha, spirit")
    parser.add_argument("--rank", metavar="N", type=int)
    parser.add_argument("--count", metavar="N", type=int, default=1)
    parser.add_argument("--pc", action="store_true", help="make legal player characters")
    parser.add_argument("--seed", metavar="N", type=int, help="repeat a result")


def npc_command(arguments: Namespace) -> Output:
    request = Request(**{key: getattr(arguments, key) for key in Request._fields if key != "name"})
    count = check_count(arguments.count)
    if arguments.campaign:
        with opened(arguments.campaign) as campaign:
            if arguments.game not in (None, campaign.game.id):
                raise UserError(f"That campaign plays {campaign.game.id}, not {arguments.game}.")
            return roster_output(
                campaign, characters.generate(campaign, Order(request, count), arguments.seed), full=True
            )
    if not arguments.game:
        raise UserError("Name a game with --game, or a campaign with -c.")
    game, chance = build_game(arguments.game), Randomness(arguments.seed)
    made = [Fighter(0, game.generate(request, chance)) for _ in range(count)]
    return Output(
        "\n\n".join(_stat_block(game, one, True) for one in made), [game.as_json(one) for one in made]
    )


def add_options(parser: Parser) -> None:
    parser.campaign_option()
    parser.add_argument("name", metavar="NAME")
    parser.add_argument(
        "fields", metavar="KEY=VALUE", nargs="*", help="any stat, pc=yes, player, alias, race, and so on"
    )


def add_command(arguments: Namespace) -> Output:
    cells = {"name": arguments.name.strip()}
    with opened(arguments.campaign) as campaign:
        synonyms = {other: key for key, others in campaign.game.stat_headings.items() for other in others}
        for pair in arguments.fields:
            typed, equals, value = pair.partition("=")
            key = synonyms.get(typed.strip().lower(), typed.strip().lower())
            if not equals or key in cells:
                raise UserError(
                    f"{quoted(typed)} is given twice."
                    if equals
                    else f"{quoted(pair)} is not KEY=VALUE, as in pc=yes."
                )
            if key in campaign.game.stat_names and not value.strip():
                raise UserError(f"{quoted(pair)} needs a whole number.")
            cells[key] = value.strip()
        output = roster_output(
            campaign, characters.add(campaign, [newcomer(campaign.game, cells)]), full=True
        )
    return Output(output.text, output.value[0])


def list_options(parser: Parser) -> None:
    parser.campaign_option()


def list_command(arguments: Namespace) -> Output:
    with opened(arguments.campaign) as campaign:
        return roster_output(campaign, campaign.roster())
