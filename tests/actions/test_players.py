import pytest

from gmscreen.actions import email_turns, knowledge, log, players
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
    players.assign(runes, mara, name)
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
    assert runes.players[player].name == "Mara (2)" and log_text(runes, player) == "Old news."
    assert players.named(runes, f"#{twin}").id == player and players.named(runes, "mara").id == 1
