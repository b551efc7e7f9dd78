"""`mail`."""

from argparse import Namespace
from pathlib import Path

from gmscreen.actions import players
from gmscreen.actions.post import inbox
from gmscreen.cli.opening import opened
from gmscreen.cli.parsing import Output, Parser, warn
from gmscreen.transfer.mail import messages


def mail_options(parser: Parser) -> None:
    parser.campaign_option()
    parser.add_argument("files", metavar="MESSAGE", type=Path, nargs="+", help=".eml or .mbox")
    parser.add_argument("--player", help="whose they are, if no player has their address")


def mail_command(arguments: Namespace) -> Output:
    mail: list[inbox.Incoming] = []
    for found, skipped in map(messages.read_file, arguments.files):
        mail += found
        warn(skipped)
    with opened(arguments.campaign) as campaign, campaign.action("Take in mail"):
        value, lines = [], []
        for incoming, (message, duplicate, remarks) in zip(mail, inbox.take(campaign, mail), strict=True):
            if arguments.player and message.player is None:
                message = inbox.assign(campaign, message.id, players.named(campaign, arguments.player).id)
                remarks = inbox.remarks_on(campaign, message, incoming)
            warn(remarks)
            player = campaign.players.get(message.player)
            name = player.name if player else None
            value.append(
                {
                    "player": name,
                    "text": message.text,
                    "duplicate": duplicate,
                    "late": message.late_for is not None,
                }
            )
            lines.append(
                f"{name or message.sender}: " + ("taken before" if duplicate else f"\n{message.text}")
            )
    return Output("\n\n".join(lines), value)
