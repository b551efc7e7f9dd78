import pytest

from gmrules.counts import dice_for_range, in_figures


@pytest.mark.parametrize(
    ("words", "figures"),
    [
        ("forty guards", "40 guards"),
        ("twenty-five guards", "25 guards"),
        ("we meet a dozen wolves and thirteen rats", "we meet 12 wolves and 13 rats"),
        ("half a dozen eels", "6 eels"),
        ("a pair of ogres", "2 ogres"),
        ("a score of bats", "20 bats"),
        ("Meg Six Toes", "Meg Six Toes"),
        ("a married couple waits", "a married couple waits"),
    ],
)
def test_counts_in_words(words, figures):
    assert in_figures(words) == figures


@pytest.mark.parametrize(
    ("low", "high", "dice"), [(2, 12, "2d6"), (2, 16, "2d8"), (2, 7, "d6+1"), (10, 60, "1d6*10")]
)
def test_a_range_is_the_roll_that_gives_it(low, high, dice):
    assert dice_for_range(low, high) == dice


def test_a_group_is_counted_and_named_in_the_singular(cli):
    assert len(cli("npc", "forty guards", "--game", "rules-free")) == 40
    assert cli("npc", "4 operatives", "--game", "dawn-guard")[0]["name"] == "Operative 1"
