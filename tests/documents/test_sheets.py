"""Sheets and cards to play from. Each chance is counted by hand from the dice."""

import pypdfium2
import pytest

from gmrules.character import Condition
from gmscreen.actions import campaign_settings, health, possessions
from gmscreen.actions.new_campaign import create
from gmscreen.documents.catalogue import DOCUMENTS
from gmscreen.model.opening import open_campaign
from gmscreen.visibility.gate import view_for
from tests.documents.pages import letters, made
from tests.helpers import add, bookmarks, pdf_text


@pytest.fixture
def example(tmp_path):
    opened = []

    def make(game):
        create(tmp_path / "Example.gmscreen", game, example=True)
        opened.append(open_campaign(tmp_path / "Example.gmscreen"))
        return opened[-1]

    yield make
    for campaign in opened:
        campaign.close()


def test_dawn_guard_chances(guard):
    add(guard, "Ann", pc="yes", body=5, mind=3, soul=8)
    text = pdf_text(made(guard, "sheets"))
    # 10 of 16, 10 of 36, and a d6 of 2 or more, which is clean on 5 or 6.
    assert "Body 5 or less: 62% 5 or less: 28% +5: 83% (33% clean)" in text
    assert "Body attack 9 or less: 100% 9 or less: 83% +5: 83%" in text  # 30 of 36
    assert "Mind defence 5 or less: 62% 5 or less: 28% +3: 50% (0% clean)" in text


def test_chances_follow_the_house_rules(guard):
    add(guard, "Ann", pc="yes", body=8)
    campaign_settings.set_rule(guard, "top-roll", "fails")
    text = pdf_text(made(guard, "sheets"))
    assert "Body attack 12 or less: 94% 12 or less: 97%" in text  # 15 of 16, and 35 of 36
    assert "Body 8 or less: 100%" in text  # a plain roll is no contest


@pytest.mark.parametrize("game", ["dawn-guard", "glorantha", "cold-orbit"])
@pytest.mark.parametrize("what", ["sheets", "cards"])
def test_a_secret_condition_changes_nothing_on_a_players_paper(example, game, what):
    campaign = example(game)
    hero = campaign.party()[0]

    def paper(viewer):
        return pdf_text(made(campaign, what, viewer, only=(hero.id,)))

    before = paper(hero.player)
    health.add_condition(campaign, hero.id, Condition("cursed", modifier=-1, secret=True))
    assert paper(hero.player) == before
    assert what == "cards" or "Conditions come to -1" in paper("gm")


def test_a_known_condition_counts(guard):
    ann = add(guard, "Ann", pc="yes", body=5)
    health.add_condition(guard, ann, Condition("dazed", modifier=-1))
    assert "Body 4 or less: 38% 4 or less: 17%" in pdf_text(made(guard, "sheets", 1))


def test_a_gloranthan_sheet_has_spells_prowess_and_possessions(example):
    campaign = example("glorantha")
    harrec = campaign.party()[0]
    possessions.give(campaign, None, harrec.id, "a tin whistle")
    text = pdf_text(made(campaign, "sheets", harrec.player))
    assert harrec.sheet.spells and all(spell.text in text for spell in harrec.sheet.spells)
    assert "Sword 4 (75%) 8 (Phs)" in text and "tin whistle" in text  # Phs 4 and Rank 4
    assert "≤6 7 8 9 ≥10 Wins unhurt 100% 50% 33% 17% 0% Wins wounded 0% 33% 17% 0% 0%" in text
    campaign_settings.set_rule(campaign, "narrow", "separate")
    assert "Wins unhurt 100% 33% 33% 17% 0%" in pdf_text(made(campaign, "sheets", harrec.player))


def test_a_spell_names_no_secret(example):
    campaign = example("glorantha")
    harrec = campaign.party()[0]
    add(campaign, "Thirsty Edge", alias="the pedlar")
    assert "Thirsty Edge" not in repr(view_for(campaign, harrec.player).sheets(medium="sheet"))


@pytest.mark.parametrize(
    ("game", "expected"),
    [
        # Brawn 11, footing 14 and Nerve 12, on a d20.
        ("salt-and-iron", ["Done roll ≤ your stat + your conditions 55% 70% 60%", "Salt: 3/3"]),
        # Calm 3: all three dice miss 8 times in 27.
        ("cold-orbit", ["Vented otherwise You lose Air: 1 30%", "how many of (your Calm)d6 show 5 or more"]),
        # Patter 1 against Ears 0 needs 8 on 2d6: 15 of 36.
        ("last-orders", ["Sold roll + your Patter - their Ears ≥ 9 42%"]),
    ],
)
def test_a_rulebooks_pages(example, game, expected):
    campaign = example(game)
    text = pdf_text(made(campaign, "sheets", 1))
    assert [words for words in expected if words not in text] == []
    for what in DOCUMENTS.keys() - {"handout", "report", "wanted", "map", "things"}:
        assert "a.modifier" not in pdf_text(made(campaign, what))


@pytest.mark.parametrize("game", ["dawn-guard", "glorantha"])
def test_each_sheet_is_one_page_with_a_bookmark(example, game):
    campaign = example(game)
    assert sorted(bookmarks(made(campaign, "sheets"))) == sorted(one.name for one in campaign.roster())
    assert len(pypdfium2.PdfDocument(made(campaign, "blank"))) == 1


def test_a_card_spends_spare_room_on_chances_and_a_full_one_does_not(guard):
    rat = add(guard, "Rat", kind="minion", body=4)
    bore = add(guard, "Bore", notes="word " * 110)
    card = made(guard, "cards", only=(rat,))
    assert "Body attack ≤8: 100% ≤8: 72% +4: 67%" in pdf_text(card)
    assert min(y for _, _, y in letters(card)) < 620  # the card runs from 808 down to 550
    assert pdf_text(made(guard, "cards", only=(rat, rat, bore))).count("Body attack") == 2
