"""`time`."""

import re
from argparse import Namespace

from gmrules import UserError
from gmrules.dice.sources import dice_from
from gmrules.errors import quoted
from gmrules.matching import find
from gmscreen.actions import clock
from gmscreen.cli.opening import opened
from gmscreen.cli.parsing import Output, Parser
from gmscreen.model import turn_order
from gmscreen.visibility.gate import view_for


def time_options(parser: Parser) -> None:
    parser.campaign_option()
    parser.add_argument("passing", metavar="+N UNIT", nargs="*", help="such as +2 turns")
    parser.add_argument(
        "--tie", nargs=2, metavar=("TABLE", "WHEN"), help="such as: Ambushes “every second turn, on 1 in 6”"
    )
    parser.dice_options()


def time_command(arguments: Namespace) -> Output:
    words = " ".join(arguments.passing)
    asked = re.fullmatch(r"\+?(\d{1,9}) *([^\W\d].*)?", words)
    if words and not asked:
        raise UserError(f"{quoted(words)} is no length of time. Write it as in: +2 turns.")
    with opened(arguments.campaign) as campaign:
        first, passed = campaign.log.next_id(), clock.Passed([], [])
        if arguments.tie:
            table = find(arguments.tie[0], list(campaign.tables), lambda one: (one.table.name,), "table")
            clock.tie_table(campaign, table.id, arguments.tie[1])
        if asked:
            dice = dice_from(arguments.dice, arguments.seed)
            passed = clock.pass_time(campaign, int(asked[1]), asked[2] or clock.usual_unit(campaign), dice)
        shortest, *longer = campaign.game.definition.clock
        counts = {shortest: campaign.encounter.round} | {
            one: campaign.settings.clock.get(one, 1) for one in longer
        }
        lines = [line.text for line in view_for(campaign, "gm").told(campaign.log.since(first))]
        ended = [{"who": campaign.characters[who].name, "name": one.text} for who, one in passed.ended]
        rolled = [{"table": name, "text": text} for name, text in passed.rolled]
        text = "\n".join((*lines, turn_order.clock_words(campaign)))
    return Output(text, {"clock": counts, "ended": ended, "rolled": rolled})
