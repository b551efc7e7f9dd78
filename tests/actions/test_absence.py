"""Characters whose players are not present."""

import pytest

from gmrules.dawn_guard.contest import Contest
from gmrules.dice import TypedDice
from gmscreen.actions import encounters, exchanges, presence, rounds
from gmscreen.cli import main
from gmscreen.model import turn_order
from gmscreen.visibility.gate import view_for
from tests.helpers import add

ANN, BEN, COB, RAT = 1, 2, 3, 4


@pytest.fixture
def party(guard):
    for name in ("Ann", "Ben", "Cob"):
        add(guard, name, pc="yes")
    add(guard, "Rat")
    return guard


def members(campaign):
    return [member.who for member in campaign.encounter.members]


def test_the_party_is_those_present(party):
    presence.set_present(party, (BEN, COB))
    encounters.join_party(party)
    assert members(party) == [BEN, COB]
    presence.cut_away(party)
    encounters.join_party(party)
    assert members(party) == [ANN]


def test_the_absent_get_no_turn_and_are_no_target(party):
    encounters.join(party, [RAT, ANN, BEN, COB])
    exchanges.play(party, Contest(attacker=RAT, defender=ANN), TypedDice([3, 4, 6, 6]))
    presence.set_present(party, (BEN, COB))
    assert (turn_order.whose_turn(party), turn_order.likely_target(party, RAT)) == (BEN, BEN)
    rounds.pass_turn(party)
    presence.set_present(party, (BEN,))
    assert (party.encounter.round, turn_order.whose_turn(party)) == (2, RAT)


def test_a_scene_with_one_player_leaves_the_fight_to_the_others(party):
    encounters.join(party, [COB, ANN, BEN, RAT])
    fight = party.encounter
    presence.start_scene(party, "Aside", (COB,))
    assert members(party) == [] and party.settings.present == (COB,)
    assert [one.name for one in view_for(party, ANN).stage().combatants if one.has_turn] == ["Ann"]
    presence.cut_away(party)
    assert (party.encounter, party.settings.present) == (fight, (ANN, BEN))


def test_bringing_the_party_together_goes_back_to_the_fight(party):
    encounters.join(party, [ANN, COB, RAT])
    presence.split_off(party, (COB,))
    presence.set_present(party, (ANN, BEN, COB))
    assert members(party) == [ANN, COB, RAT]


def test_one_player_keeps_a_fight_that_is_theirs_alone(party):
    encounters.join(party, [COB, RAT])
    presence.split_off(party, (COB,))
    assert members(party) == [COB, RAT]


@pytest.mark.parametrize(
    ("words", "warns"), [(["Ben"], True), (["Ann"], False), (["Ben", "--for", "players"], False)]
)
def test_fight_warns_of_an_absent_fighter(party, capsys, words, warns):
    presence.set_present(party, (ANN,))
    assert main(["fight", "-c", str(party.path), "Rat", *words, "--dice", "3,4,6,6"]) == 0
    assert ("Ben is absent" in capsys.readouterr().err) == warns
