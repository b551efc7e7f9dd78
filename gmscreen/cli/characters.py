"""`races`, `npc`, `add` and `list`."""

from argparse import Namespace
from collections.abc import Sequence

from gmrules import UserError
from gmrules.character import Fighter
from gmrules.errors import quoted
from gmrules.game import AnyFighter, AnyGame
from gmrules.games import GAMES, catalogue_for
from gmrules.generation import Randomness, Request
from gmrules.ids import TRIAL_ID
from gmrules.npc_orders import Order, check_count
from gmrules.text import joined
from gmscreen.actions import characters
from gmscreen.cli.opening import opened
from gmscreen.cli.parsing import Output, Parser
from gmscreen.model.campaign import Campaign
from gmscreen.model.game_setup import build_game
from gmscreen.model.records import AnyCharacter
from gmscreen.transfer.rosters.roster_import import newcomer


def _stat_block(game: AnyGame, fighter: AnyFighter, full: bool) -> str:
    sheet, described = fighter.sheet, game.wording.describe(fighter)
    name = f"{sheet.name} (PC)" if sheet.pc else sheet.name
    numbers = "  ".join(f"{label} {value}" for label, value in described.stats)
    lines = [joined(": ", name, described.summary), f"  {numbers}; {game.wording.health_words(fighter)}"]
    if full:
        lines += [f"  {label}: {text}" for section in described.sections for label, text in section.rows]
    lines += [f"  Fault: {fault}" for fault in game.faults(sheet)]
    return "\n".join(lines)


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
    catalogue, game = catalogue_for(None)
    if arguments.campaign:
        with opened(arguments.campaign) as campaign:
            catalogue, game = catalogue_for(campaign.game)
    rows = catalogue.rows(game.content)

    def line(name: str, numbers: Sequence[str], text: str) -> str:
        return f"{name:22}{''.join(f'{number:5}' for number in numbers)}{text}".rstrip()

    lines = [line(catalogue.kind.noun.capitalize(), catalogue.number_columns, catalogue.text_column)]
    lines += [line(row.item.name, row.numbers, row.text) for row in rows]
    return Output("\n".join(lines), [row.facts for row in rows])


_GAME_OPTIONS = [option for game in GAMES.values() for option in game.npc_options]


def npc_options(parser: Parser) -> None:
    parser.add_argument("--game", choices=GAMES)
    parser.campaign_option(required=False)
    parser.add_argument("--role", default="", help="a profession or role, or a unique part of its name")
    parser.add_argument("--kind", default="", help="a kind of character, such as minion or spirit")
    for option in _GAME_OPTIONS:
        parser.add_argument(f"--{option.name}", metavar=option.metavar, default="", help=option.help)
    parser.add_argument("--count", metavar="N", type=int, default=1)
    parser.add_argument("--pc", action="store_true", help="make legal player characters")
    parser.add_argument("--seed", metavar="N", type=int, help="repeat a result")


def npc_command(arguments: Namespace) -> Output:
    picks = {option.name: getattr(arguments, option.name) for option in _GAME_OPTIONS}
    request = Request.of(role=arguments.role, kind=arguments.kind, **picks)._replace(pc=arguments.pc)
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
    made = [Fighter(TRIAL_ID, game.generator.generate(request, chance)) for _ in range(count)]
    return Output(
        "\n\n".join(_stat_block(game, one, True) for one in made), [game.fields.as_json(one) for one in made]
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
        synonyms = {
            other: key for key, others in campaign.game.fields.stat_headings().items() for other in others
        }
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
