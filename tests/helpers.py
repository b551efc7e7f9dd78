import io

import pypdfium2
from PIL import Image

from gmrules.dice import TypedDice
from gmscreen.actions import characters, exchanges
from gmscreen.transfer.rosters.roster_import import newcomer
from gmscreen.visibility.gate import view_for

AWKWARD_NAME = "Žofia <the Red> & Владимир"

# The two built-in games, and a rulebook's.
GAMES_PLAYED = ("dawn-guard", "glorantha", "cold-orbit")


def add(campaign, name, **fields):
    cells = {"name": name, **{key: str(value) for key, value in fields.items()}}
    return characters.add(campaign, [newcomer(campaign.game, cells)])[0].id


def fight(campaign, first, second, *faces, **options):
    declared = campaign.game.declare(campaign.characters[first], campaign.characters[second], **options)
    return exchanges.play_alone(campaign, declared, TypedDice(faces))[0]


def damage(campaign, who):
    return campaign.characters[who].track("damage")


def log_text(campaign, viewer="gm"):
    return "\n".join(line.text for line in view_for(campaign, viewer).lines())


def pdf_text(pdf):
    return " ".join(
        " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf)).split()
    )


def bookmarks(pdf):
    return [mark.get_title() for mark in pypdfium2.PdfDocument(pdf).get_toc()]


def picture(size=(60, 40), kind="PNG", **options):
    out = io.BytesIO()
    Image.new("RGB", size, "teal").save(out, kind, **options)
    return out.getvalue()


def dump(campaign):
    """Every stored record, for comparing two moments or two files."""
    return [list(store) for store in campaign.stores], list(campaign.log.in_order())


def mail(sender, body, subject="Re: Test: turn 1", key=None):
    """A message as a mail program would save it."""
    own_id = f"Message-ID: <{key}@example.org>\n" if key else ""
    head = f"From: {sender}\nSubject: {subject}\n{own_id}Content-Type: text/plain; charset=utf-8"
    return f"{head}\n\n{body}\n".encode()
