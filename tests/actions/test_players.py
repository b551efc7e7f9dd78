import pytest

from gmrules import UserError
from gmscreen.actions import characters, email_turns, knowledge, log, players, presence
from gmscreen.visibility import reports
from tests.helpers import add, log_text


def news(campaign, who):
    report = reports.report_for(campaign, campaign.characters[who].player)
    return [line.body for line in (*report.lines, *report.corrections)]


@pytest.fixture
def mara(runes):
    """She has had one report, and has a private note waiting."""
    who, _ = add(runes, "Mara", pc="yes"), add(runes, "Tam", pc="yes", player="Sam")
    players.edit(runes, 1, address="m@example.org")
    log.note(runes, "Old news.")
    log.note(runes, "An old dream.", (1,))
    email_turns.mark_sent(runes, 1)
    email_turns.mark_sent(runes, 2)
    email_turns.begin_next(runes)
    log.note(runes, "A new dream.", (1,))
    return who


@pytest.mark.parametrize("name", ["Jo", "Sam"])
def test_naming_the_player_keeps_their_notes_address_and_place(runes, mara, name):
    knowledge.set_known(runes, spy := add(runes, "Vorlag"), "open", (1,))
    players.assign(runes, mara, name, is_same_person=True)
    player = runes.players[runes.characters[mara].player]
    assert (player.name, player.address, news(runes, mara)) == (name, "m@example.org", ["A new dream."])
    assert runes.characters[spy].known_to(player.id) == "open"
    assert "Mara" not in [one.name for one in runes.known_players()]


def test_a_character_handed_over_by_a_player_who_has_another_takes_no_secrets(runes, mara):
    second = add(runes, "Wick", pc="yes", player="Mara")
    players.assign(runes, second, "Jo")
    assert news(runes, second) == ["Old news."] and news(runes, mara) == ["A new dream."]


@pytest.mark.parametrize("fields", [{}, {"player": "Mara"}])
def test_namesakes_do_not_share_a_player(runes, mara, fields):
    twin = add(runes, "Mara", pc="yes", **fields)
    player = runes.characters[twin].player
    assert runes.players[player].name == "Mara (2)" and log_text(runes, player) == "Old news.\nTurn 2"
    assert players.named(runes, f"#{twin}").id == player and players.named(runes, "mara").id == 1


def test_another_player_gets_the_character_and_no_secrets(runes, mara):
    characters.set_fields(runes, mara, {"player": "Sam"})
    assert runes.characters[mara].player == 2 and runes.players[2].address == ""
    assert log_text(runes, 2) == "Old news.\nTurn 2" and "A new dream." in log_text(runes, 1)


def test_a_scene_is_not_left_with_only_a_player_who_has_no_character(runes, mara):
    presence.set_present(runes, (1,))
    players.assign(runes, mara, "Sam")
    assert runes.settings.present == (2,)


def test_a_name_that_is_a_player_and_anothers_character_is_refused(runes, mara):
    add(runes, "Sam", pc="yes", player="Jo")
    with pytest.raises(UserError, match="both a player and Jo's character"):
        players.viewer_named(runes, "sam")
    assert [players.viewer_named(runes, typed) for typed in ("player:Sam", "Tam", "Jo")] == [2, 2, 3]


@pytest.mark.parametrize("name", ["gm", "GM", "Players", "present", "everyone"])
def test_no_player_has_a_readers_name(runes, mara, name):
    for attempt in (
        lambda: add(runes, "Wick", pc="yes", player=name),
        lambda: players.assign(runes, mara, name),
        lambda: players.edit(runes, 1, name=name),
    ):
        with pytest.raises(UserError, match="can't be called"):
            attempt()
    assert runes.players[runes.characters[add(runes, name, pc="yes")].player].name == f"{name} (2)"


def test_an_unused_name_is_someone_else_who_gets_no_secrets_or_address(runes, mara):
    players.assign(runes, mara, "Kim")  # who so far went by the character's name
    players.assign(runes, mara, "Lee")
    player = runes.players[runes.characters[mara].player]
    assert (player.name, player.address) == ("Lee", "") and "A new dream." not in news(runes, mara)
