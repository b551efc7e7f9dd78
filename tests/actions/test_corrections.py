"""A correction puts everything right, and not only the running totals."""

from functools import partial

import pytest
from msgspec.structs import replace

from gmrules.character import Condition
from gmrules.dice import SeededDice, TypedDice
from gmrules.glorantha import magic
from gmrules.glorantha.content import RuneSpell
from gmrules.glorantha.declaration import Conflict
from gmscreen.actions import characters, clock, corrections, encounters, exchanges, health, log
from gmscreen.model import turn_order
from gmscreen.model.opening import open_campaign
from gmscreen.visibility.gate import view_for
from tests.helpers import add, damage, fight


def conditions(campaign, who):
    return [(one.text, one.modifier) for one in campaign.characters[who].conditions]


@pytest.fixture
def pair(runes):
    ids = add(runes, "Ann", pc="yes", phs=4, con=4, pow=4, primary="Sword"), add(runes, "Rat", phs=2, con=4)
    encounters.join(runes, ids)
    return ids


def test_another_outcome_brings_its_own_wounds_and_loser(runes, pair):
    ann, rat = pair
    entry = corrections.amend(runes, fight(runes, ann, rat).id, outcome="wins-wounded")
    assert (damage(runes, ann), damage(runes, rat), turn_order.standing(runes)) == (2, 4, [ann])
    corrections.amend(runes, entry.id, outcome="loses")
    assert (damage(runes, ann), damage(runes, rat), turn_order.standing(runes)) == (2, 0, [rat])


def test_a_fate_that_is_settled_stays_settled_and_can_be_struck_out(runes, pair):
    ann, rat = pair
    won = fight(runes, ann, rat)
    health.add_condition(runes, rat, Condition("fled", "fight", out=True), instead_of="beaten")
    fled = runes.log.last_id()
    corrections.amend(runes, won.id, outcome="wins-wounded")
    assert conditions(runes, rat) == [("fled", 0)]
    corrections.strike(runes, fled)
    assert conditions(runes, rat) == [("beaten", 0)]


def test_nobody_is_beaten_in_a_fight_that_is_over(runes, pair):
    won = fight(runes, *pair)
    encounters.end_fight(runes)
    corrections.amend(runes, won.id, outcome="loses")
    assert conditions(runes, pair[0]) == []


def test_a_hit_ruled_a_bloodbath_hurts_both(guard):
    a, b = add(guard, "A"), add(guard, "B")
    corrections.amend(guard, fight(guard, a, b, 3, 4, 6, 6).id, outcome="bloodbath")
    assert (damage(guard, a), damage(guard, b)) == (12, 7)


@pytest.mark.parametrize(("until", "restored"), [("", True), ("fight", True), ("round", False)])
def test_striking_out_a_recovery_restores_what_has_not_run_out(runes, pair, until, restored):
    health.add_condition(runes, pair[0], Condition("dazed", until, -1))
    health.remove_condition(runes, pair[0], "dazed")
    clock.pass_time(runes, 1, "round")
    corrections.strike(runes, runes.log.last_id())
    assert conditions(runes, pair[0]) == ([("dazed", -1)] if restored else [])


def test_a_recovery_that_kept_no_record_of_its_condition_is_mended_as_it_opens(runes, pair):
    health.add_condition(runes, pair[0], Condition("lame", "", -2))
    health.remove_condition(runes, pair[0], "lame")
    with runes.action("As format 1 has it"):
        entry = log.store(runes, replace(runes.log.latest(1)[0], lifted=(), round=None))
    runes.database.sql("PRAGMA user_version = 3")
    with open_campaign(runes.path) as upgraded:
        upgraded.undo()
        upgraded.redo()
        corrections.strike(upgraded, entry.id)
        assert conditions(upgraded, pair[0]) == [("lame", -2)]


def test_a_sacrificed_spell_goes_with_its_entry(runes, pair):
    ann, rat = pair

    def held():
        return [
            (runes.characters[who].sheet.stats["pow"], len(runes.characters[who].sheet.spells))
            for who in pair
        ]

    spell = next(one for one in runes.game.content.all(RuneSpell) if one.points == 1)
    characters.acquire(runes, ann, "Sacrifice", partial(magic.gain, listed=spell, acquired="sacrifice"))
    assert held() == [(3, 1), (3, 0)]
    moved = corrections.amend(runes, runes.log.last_id(), {ann: rat})
    assert held() == [(4, 0), (2, 1)]
    corrections.strike(runes, moved.id)
    assert held() == [(4, 0), (3, 0)]


def test_striking_out_a_move_moves_them_back(guard):
    encounters.join(guard, [who := add(guard, "A")])
    encounters.move(guard, who, 4)
    corrections.strike(guard, guard.log.last_id())
    assert guard.encounter.member(who).band == 2


def test_spirit_combat_stays_between_the_same_two(runes, pair):
    ann, _ = pair
    ben, wail = add(runes, "Ben", pc="yes"), add(runes, "Wail", spirit="yes", pow=3)
    encounters.join(runes, [ben, wail])
    exchanges.play(runes, Conflict(attacker=ann, defender=wail, mode="spirit"), SeededDice(1))
    exchanges.play(runes, Conflict(attacker=wail, defender=ann, mode="disengage"), TypedDice([1]))
    waiting = []
    while declared := exchanges.waiting_declaration(runes):
        waiting.append((declared.mode, declared.attacker, turn_order.whose_turn(runes)))
        exchanges.play(runes, declared, TypedDice([6]))
    assert waiting == [("spirit", ann, ann), ("spirit", ann, ann), ("raise", ann, ann)]
    assert runes.characters[ann].sheet.stats["pow"] == 5


def test_striking_out_a_fights_start_takes_it_out_of_sight(guard):
    encounters.join(guard, [add(guard, "Lurker")])
    encounters.start(guard)
    corrections.strike(guard, guard.log.latest(1)[0].id)
    assert view_for(guard, "players").stage() is None
