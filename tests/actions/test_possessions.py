from functools import partial

import pytest

from gmrules import UserError
from gmrules.exchange import Effect
from gmrules.glorantha import magic
from gmrules.glorantha.content import BattleSpell
from gmscreen.actions import characters, corrections, possessions
from gmscreen.actions.book import pages
from gmscreen.model.book.memory import Memory
from gmscreen.visibility.gate import view_for
from tests.helpers import add, log_text


def owner(campaign, name, **fields):
    who = add(campaign, name, pc="yes")
    characters.set_fields(campaign, who, fields)
    return who


def held(campaign, who):
    found = characters.as_json(campaign, campaign.characters[who])
    return found["possessions"], found["money"]


def test_giving_is_logged_and_can_be_amended_or_struck(runes):
    ann, ben = owner(runes, "Ann", possessions="a rapier, 3 candles", money="40"), owner(runes, "Ben")
    paid = possessions.give(runes, ann, ben, "15sh")
    lit = possessions.give(runes, ann, None, "Candle")
    assert (held(runes, ann), held(runes, ben)) == ((["rapier", "2 candles"], 25), ([], 15))
    corrections.amend(runes, paid.id, effects=[Effect(ann, "money", -5), Effect(ben, "money", 5)])
    corrections.strike(runes, lit.id)
    assert (held(runes, ann), held(runes, ben)) == ((["rapier", "3 candles"], 35), ([], 5))
    assert log_text(runes, "players") == "Ann gives 5 shillings to Ben."
    for what in ("36 shillings", "lute", "-3 shillings", "0"):
        with pytest.raises(UserError):
            possessions.give(runes, ann, ben, what)


def test_only_its_own_player_sees_a_purse(runes):
    ann = runes.characters[owner(runes, "Ann", money="4321")].player
    assert "4,321 shillings" in repr(view_for(runes, ann).sheets())
    assert "321" not in repr(view_for(runes, "players").sheets())


def test_battle_magic_bought_in_play_is_paid_for(runes):
    ann = owner(runes, "Ann", money="700")
    buy = partial(magic.gain, listed=runes.game.content.find(BattleSpell, "Bark Shirt"), acquired="bought")
    characters.acquire(runes, ann, "Buy", buy)
    price = runes.characters[ann].sheet.spells[0].price
    assert held(runes, ann)[1] == 700 - price < 700
    with pytest.raises(UserError, match="has only"):
        characters.acquire(runes, ann, "Buy", buy)
    corrections.strike(runes, runes.log.last_id())
    assert held(runes, ann)[1] == 700 and not runes.characters[ann].sheet.spells


def test_a_things_page_shows_who_has_held_it(runes):
    ann, ben = owner(runes, "Ann", possessions="green hat"), owner(runes, "Ben")
    possessions.give(runes, ann, ben, "green hat")
    holders = Memory(runes).holders(pages.add(runes, "The Green Hat", "thing"))
    assert [(who, has_it) for who, _, has_it in holders] == [(ann, False), (ben, True)]


@pytest.mark.parametrize("suffix", ["csv", "json"])
def test_a_roster_carries_them(cli, new_file, tmp_path, suffix):
    at = ("-c", new_file("glorantha"))
    cli("add", *at, "Ann", "possessions=rope, 30 ft chain, 4 darts", "money=40")
    cli("add", *at, "Ben")
    cli("give", *at, "Ann", "Ben", "15 shillings")
    cli("export", "roster", *at, tmp_path / f"r.{suffix}")
    ann, ben = cli("import", "-c", new_file("glorantha"), tmp_path / f"r.{suffix}")
    assert (ann["possessions"], ann["money"], ben["money"]) == (["rope", "30 ft chain", "4 darts"], 25, 15)
