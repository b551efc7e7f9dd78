"""`handout`."""

from argparse import Namespace
from contextlib import nullcontext
from functools import partial
from typing import get_args

from msgspec.structs import replace

from gmrules import UserError
from gmrules.matching import find, fold
from gmrules.text import joined
from gmscreen.actions import handouts, players
from gmscreen.cli.opening import opened
from gmscreen.cli.parsing import Output, Parser
from gmscreen.model.audiences import USUAL, in_either
from gmscreen.model.records import Style


def handout_options(parser: Parser) -> None:
    parser.campaign_option()
    parser.add_argument("title", metavar="TITLE")
    parser.add_argument("--text", metavar="MARKDOWN")
    parser.add_argument("--style", choices=get_args(Style), type=str.lower)
    parser.add_argument(
        "--to", metavar="PLAYER", action="append", default=[], help="give it to them; may repeat"
    )


def handout_command(arguments: Namespace) -> Output:
    changes = {key: value for key in ("text", "style") if (value := getattr(arguments, key)) is not None}
    if not arguments.title.strip():
        raise UserError("A handout needs a title.")
    with opened(arguments.campaign) as campaign:
        handout = next((one for one in campaign.handouts if fold(one.title) == fold(arguments.title)), None)
        with campaign.action("Change a handout") if changes or arguments.to else nullcontext():
            if changes:
                handout_id = (handout or handouts.add(campaign, arguments.title.strip())).id
                handout = handouts.edit(campaign, handout_id, partial(replace, **changes))
            handout = handout or find(arguments.title, campaign.handouts, lambda one: (one.title,), "handout")
            if (audience := players.audience_named(campaign, *arguments.to)) is not USUAL:
                handouts.give(campaign, handout.id, in_either(handout.audience, audience))
    value = {"title": handout.title, "style": handout.style, "text": handout.text}
    return Output(joined("\n\n", f"{handout.title} ({handout.style})", handout.text), value)
