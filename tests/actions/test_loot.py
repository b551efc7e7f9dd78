"""Giving loot as adventures write it."""

import pytest

from gmrules import belongings
from gmrules.dice import TypedDice
from gmrules.errors import UserError
from gmscreen.actions import characters, possessions
from gmscreen.model.opening import open_campaign


@pytest.fixture
def campaign(new_campaign):
    return new_campaign("lantern-and-loam")


def pc(campaign, name):
    characters.add_blank_pc(campaign, name)
    return characters.named(campaign, name).id


def held(campaign, who):
    return belongings.only_belongings(campaign.characters[who].tracks)


@pytest.mark.parametrize(
    ("what", "expected"),
    [
        ("47gp", {"money": 47}),
        ("1,200 gold pieces", {"money": 1200}),
        ("Rope, 3 candles, 15 gp", {"has:Rope": 1, "has:candles": 3, "money": 15}),
        ("a whistle, two candles and a key", {"has:whistle": 1, "has:candles": 2, "has:key": 1}),
        (
            "a knife (d6, rusty), a torch, and 47gp.",
            {"has:knife (d6, rusty)": 1, "has:torch": 1, "money": 47},
        ),
        ("50 ft of rope", {"has:50 ft of rope": 1}),
    ],
)
def test_a_list_is_read_item_by_item(campaign, what, expected):
    possessions.give(campaign, None, mara := pc(campaign, "Mara"), what)
    assert held(campaign, mara) == expected


def test_dice_are_rolled_in_order(campaign):
    mara = pc(campaign, "Mara")
    possessions.give(campaign, None, mara, "d4 candles, 2d6 x 10 gp", dice=TypedDice([3, 1, 4]))
    assert held(campaign, mara) == {"has:candles": 3, "money": 50}


def test_a_list_moves_whole_or_not_at_all(campaign):
    mara, bram = pc(campaign, "Mara"), pc(campaign, "Bram")
    possessions.give(campaign, None, mara, "rope, 5 gp")
    with pytest.raises(UserError, match="can't part with"):
        possessions.give(campaign, mara, bram, "rope and 6 gp")
    assert not held(campaign, bram)
    possessions.give(campaign, mara, bram, "rope and 5 gp")
    assert (held(campaign, mara), held(campaign, bram)) == ({}, {"has:rope": 1, "money": 5})
    campaign.undo()
    assert not held(campaign, bram)


def test_the_party_shares_a_sum_to_the_last_coin(cli, refusal, new_file):
    file = new_file("lantern-and-loam")
    assert "no player characters" in refusal("give", "-c", file, "-", "party", "47gp")
    with open_campaign(file) as campaign:
        party = [pc(campaign, name) for name in ("Mara", "Bram", "Wren")]
    cli("give", "-c", file, "-", "party", "47gp and a key")
    with open_campaign(file) as campaign:
        assert [held(campaign, who) for who in party] == [
            {"money": 16, "has:key": 1},
            {"money": 16},
            {"money": 15},
        ]
