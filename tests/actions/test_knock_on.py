"""What else must move, or must not, when an entry is corrected or a name revealed."""

import pytest

from gmrules.character import Condition
from gmrules.dice import TypedDice
from gmrules.glorantha.declaration import Conflict
from gmscreen.actions import corrections, encounters, exchanges, health, knowledge, log
from gmscreen.model import turn_order
from gmscreen.model.records import EVERYONE
from gmscreen.visibility.gate import view_for
from tests.helpers import add, damage, fight, log_text

ANN, BEN, FOE = 1, 2, 3


@pytest.fixture
def duel(runes):
    """Pow 6 beats Pow 3 in every round, with no dice."""
    add(runes, "Ann", pc="yes")
    add(runes, "Ben", pc="yes", pow=6, phs=6, primary="Sword")
    add(runes, "Mordwen", pow=3)
    encounters.join(runes, [ANN, BEN, FOE])
    return runes


def spirit_round(campaign):
    exchanges.play(campaign, Conflict(attacker=BEN, defender=FOE, mode="spirit"), TypedDice([]))
    return campaign.log.last_id()


def test_striking_out_a_round_restores_the_destroyed(duel):
    rounds = [spirit_round(duel) for _ in range(3)]
    assert FOE not in turn_order.standing(duel)
    corrections.strike(duel, rounds[1])
    assert duel.characters[FOE].track("pow") == 2 and FOE in turn_order.standing(duel)
    duel.undo()
    assert FOE not in turn_order.standing(duel)


def test_a_gloranthan_conflict_leaves_the_letters_alone(duel):
    spirit_round(duel)
    assert [member.who for member in duel.encounter.members] == [ANN, BEN, FOE]


def test_players_see_a_ruling_but_not_an_amendment(duel):
    corrections.amend(duel, fight(duel, BEN, FOE).id, outcome="loses")
    assert "GM's ruling" in log_text(duel) and "GM's ruling" not in log_text(duel, ANN)
    exchanges.play(duel, Conflict(attacker=ANN, defender=FOE, mode="spirit", forced="wins"), TypedDice([]))
    corrections.readdress(duel, [duel.log.last_id()], (ANN,))
    assert "GM's ruling" in log_text(duel, ANN)


def test_several_entries_are_struck_out_as_one_step(duel):
    health.adjust(duel, ANN, 2)
    health.add_condition(duel, ANN, Condition("dazed"))
    health.remove_condition(duel, ANN, "dazed")
    ids = [entry.id for entry in duel.log.in_order()]
    log.note(duel, "Kept.")
    before = log_text(duel, ANN)
    corrections.strike_all(duel, ids)
    assert (log_text(duel, ANN), damage(duel, ANN), duel.characters[ANN].conditions) == ("Kept.", 0, ())
    duel.undo()
    assert log_text(duel, ANN) == before


@pytest.mark.parametrize(("alias", "told"), [("the pedlar", "The pedlar is Vorlag."), ("", "Vorlag.")])
def test_revealing_someone_hidden_is_told_and_can_be_struck_out(duel, alias, told):
    who = add(duel, "Vorlag", alias=alias)
    knowledge.set_known(duel, who, "hidden", EVERYONE)
    knowledge.set_known(duel, who, "open", (ANN,))
    assert (log_text(duel, ANN), log_text(duel, BEN)) == (f"Revealed: {told} [for you]", "")
    corrections.strike(duel, duel.log.last_id())
    assert duel.characters[who].known_to(ANN) == "hidden"


@pytest.mark.parametrize(
    ("roll", "sums"), [("lynch", "d6 + Body 4 − dazed 1"), ("loach", "Body 4 − dazed 1")]
)
def test_a_penalty_is_taken_away_in_a_sum(guard, roll, sums):
    ann, rat = add(guard, "Ann", pc="yes"), add(guard, "Rat")
    health.add_condition(guard, ann, Condition.read("dazed -1", ""))
    faces = (1, 1) if roll == "lynch" else (1, 1, 1, 1)
    assert fight(guard, ann, rat, *faces, roll=roll).result.sides[0].working.endswith(sums)


def test_the_destroyed_are_not_called_unhurt(duel):
    for _ in range(3):
        spirit_round(duel)
    view = view_for(duel, ANN)
    assert (view.cards()[0].state, view.stage().combatants[2].health) == ("dead, destroyed", "dead")
