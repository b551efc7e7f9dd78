import pytest
from msgspec.structs import replace

from gmrules import UserError
from gmrules.dice import SeededDice
from gmscreen.actions import characters, log, npcs
from gmscreen.model.changes import ANYTHING
from gmscreen.model.opening import open_campaign
from tests.helpers import GAMES_PLAYED, add, damage, dump, fight, log_text
from tests.random_play import play_randomly


@pytest.mark.parametrize("game", GAMES_PLAYED)
@pytest.mark.parametrize("seed", range(3))
def test_every_action_undoes_and_redoes_across_a_restart(new_file, game, seed):
    path = new_file(game, example=True)
    with open_campaign(path) as campaign:
        states = [dump(campaign)]
        campaign.listeners.append(lambda _: states.append(dump(campaign)))
        play_randomly(campaign, seed, 70, without=("send", "undo", "redo"))
    assert len(states) > 35
    with open_campaign(path) as campaign:
        for state in reversed(states[:-1]):
            campaign.undo()
            assert dump(campaign) == state
        with pytest.raises(UserError, match="nothing to undo"):
            campaign.undo()
    with open_campaign(path) as campaign:
        for state in states[1:]:
            campaign.redo()
            assert dump(campaign) == state


def test_a_run_of_typing_is_one_step(guard):
    who = add(guard, "A")
    for name in ("Ab", "Abe", "Abel"):
        characters.edit(guard, who, lambda sheet, name=name: replace(sheet, name=name), "Name", run="typing")
    assert guard.undo() == "Edit Name"
    assert guard.characters[who].name == "A"


def test_ids_are_never_reused_and_a_new_action_ends_redo(guard):
    first = add(guard, "A")
    guard.undo()
    assert add(guard, "B") > first
    assert guard.history.labels() == ["Add B", ""]


def test_a_refused_action_changes_nothing(guard):
    who, before = add(guard, "A"), dump(guard)
    with pytest.raises(UserError, match="text can't be more than 100,000 characters"), guard.action("Both"):
        characters.delete(guard, [who])
        log.note(guard, "x" * 100_001)
    assert dump(guard) == before


def test_two_writers_lose_nothing(guard):
    a, b = add(guard, "A"), add(guard, "B")
    heard = []
    guard.listeners.append(heard.append)
    with open_campaign(guard.path) as other:
        fight(other, a, b, 3, 4, 6, 6)
        characters.edit(guard, b, lambda sheet: replace(sheet, look="Tall."))
        log.roll_dice(other, "d6", SeededDice(1))
        assert (damage(other, b), other.characters[b].sheet.look) == (7, "Tall.")
    guard.notice_other_writers()
    assert heard == [ANYTHING, ANYTHING]
    assert guard.undo() == "Roll d6"


def test_search_finds_words_starts_renamed_people_and_is_only_text(guard):
    a, b = add(guard, "Žofia"), add(guard, "Bram")
    fight(guard, a, b, 3, 4, 6, 6)
    for text in ("The lighthouse keeper", '100% "sure" OR not', "灯台の守り手"):
        log.note(guard, text)
    characters.edit(guard, b, lambda sheet: replace(sheet, name="Cormac"))
    queries = {"zofia hit": 1, "cormac": 1, "LIGHT keep": 2, '"sure" OR': 3, "%": 3, "守り": 4}
    assert {query: [entry.id for entry in log.search(guard, query)] for query in queries} == {
        q: [n] for q, n in queries.items()
    }
    assert log.search(guard, "'; DROP TABLE entries; --") == [] and "Cormac, who takes 7" in log_text(guard)


def test_group_numbers_never_shift(runes):
    made = npcs.generate(runes, npcs.read(runes, "three trollkin"))
    characters.delete(runes, [made[0].id, made[2].id])
    npcs.generate(runes, npcs.read(runes, "2 trollkin"))
    lone = npcs.generate(runes, npcs.read(runes, "a trollkin"))[0]
    assert [c.name for c in runes.roster()] == ["Trollkin 2", "Trollkin 4", "Trollkin 5", lone.name]
    assert not lone.name[-1].isdigit()
