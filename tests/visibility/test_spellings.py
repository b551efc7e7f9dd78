"""However a disguised name is typed, players get its alias, once."""

import time

import pytest

from gmscreen.actions import handouts, log
from gmscreen.documents.handout import markdown_blocks
from gmscreen.model.records import EVERYONE
from gmscreen.visibility.gate import view_for
from tests.helpers import add, fight, log_text

CAST = {
    "Jean-Łuc Ørsted": "the ferryman",
    "Işık Weiß": "the smith",
    "O'Ré": "the piper",
    "김민수": "the monk",
    "山田太郎": "the archer",
    "Anne Kerr": "the cook",
    "Anne-Marie Dubois": "the nun",
    "al-Rashid": "the scribe",
    "Þóra van Müller": "the widow",
    "Charles d'Artagnan": "the guard",
}


@pytest.fixture
def cast(guard):
    add(guard, "Ben", pc="yes")
    for name, alias in CAST.items():
        add(guard, name, alias=alias)
    return guard


@pytest.mark.parametrize(
    ("alias", "spellings"),
    [
        (
            "the ferryman",
            ["Jean-Luc Orsted", "Orsted", "Oersted", "Jean Łuc", "jean luc orsted", "Ørsted Jean"],
        ),
        ("the smith", ["IŞIK WEISS", "Isik", "İŞİK", "Weiss", "We\u00adiß", "Wei\u200bß"]),
        ("the piper", ["Ré", "O’Re", "O\u02bcRé"]),
        ("the monk", ["민수", "김 민수"]),
        ("the archer", ["山田", "太郎"]),
        ("the nun", ["Anne-Marie", "Anne Marie", "Anne\u2011Marie", "Anne Dubois", "Marie-Anne"]),
        ("the scribe", ["Al Rashid", "al-rashid", "Rashid"]),
        ("the widow", ["Thora", "van Mueller", "Van Muller"]),
        ("the guard", ["d'Artagnan", "Artagnan", "Dartagnan"]),
    ],
)
def test_every_spelling_gives_one_alias(cast, alias, spellings):
    for typed in spellings:
        log.note(cast, f"Then {typed} smiles.")
    assert log_text(cast, "players").splitlines() == [f"Then {alias} smiles."] * len(spellings)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Orsted, Orsted!", "The ferryman, the ferryman!"),
        ("Give Orsted Weiss's ring.", "Give the ferryman the smith's ring."),
        ("The Orsted-Dubois pact", "The ferryman-the nun pact"),
        ("We're in the van, re-armed.", "We're in the van, re-armed."),
        ("Orsted*sighs*", "The ferryman*sighs*"),
    ],
)
def test_what_is_not_one_name_stays_apart(cast, typed, read):
    log.note(cast, typed)
    assert log_text(cast, "players") == read


def test_a_shared_part_is_shown_only_within_the_others_whole_name(cast):
    add(cast, "Marie Curie")
    add(cast, "박민수")
    log.note(cast, "Marie Curie greets Marie, 박민수 and 김민수.")
    assert log_text(cast, "players") == "Marie Curie greets the nun, 박민수 and the monk."


@pytest.mark.parametrize(
    "typed",
    [
        "**W**eiß",
        "Wei**ß**",
        "We*i*ß",
        "`W`eiß",
        "W&#101;i&szlig;",
        "[W](x)eiß",
        "Wei[ß](x)",
        "**Işık** Weiß",
    ],
)
def test_markup_cannot_carry_a_name_into_a_handout(cast, typed):
    handout = handouts.add(cast, "Letter", text=f"Ask {typed} now.").id
    handouts.give(cast, handout, EVERYONE)
    [paper] = view_for(cast, "players").papers()
    [paragraph] = markdown_blocks(paper.text, paper)
    assert "".join(run.text for run in paragraph.text) == "Ask the smith now."


@pytest.mark.parametrize("unit", ["Anne-", "**W**eiß ", "](", "](x", "[", "&a", "*"])
def test_masking_stays_linear(cast, unit):
    view, began = view_for(cast, "players"), time.process_time()
    view.words(unit * 40_000)
    assert time.process_time() - began < 5


def test_a_title_goes_with_the_name_and_a_servant_takes_no_capital(guard):
    add(guard, "Dr Ambrose Quill", alias="the man in the cagoule")
    ann, warden = add(guard, "Ann", pc="yes"), add(guard, "Quill's warden")
    log.note(guard, "Dr Ambrose legs it, past Dr Who.")
    fight(guard, ann, warden, 1, 1, 6, 6)
    told = log_text(guard, "players")
    assert told.startswith("The man in the cagoule legs it, past Dr Who.")
    assert "Ann hits the man in the cagoule's warden, who" in told


@pytest.mark.parametrize(
    ("written", "told"),
    [
        ("See #AnneKerr and Kerr2.", "See #the cook and the cook2."),
        ("Go to [the crypt](Cult%20HQ.md#Altar), [up](#Loft).", "Go to the crypt, up."),
        ("See [ours](https://example.org/a.md).", "See [ours](https://example.org/a.md)."),
        (
            "Damp.^[A [[trap]].] Cold.[^1]\n\n[^1]: A ghost\n    lives here.\n\nDark.",
            "Damp. Cold.\n\n\nDark.",
        ),
        ("Damp.<!-- A trap. -->", "Damp."),
    ],
)
def test_tags_links_footnotes_and_comments_tell_nothing(cast, written, told):
    paper = view_for(cast, "players").paper(handouts.add(cast, "Note", text=written), unrevealed=True)
    assert paper.text == told
