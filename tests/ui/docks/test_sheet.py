"""Who plays a character, and what players know of it."""

import pytest

from gmscreen.actions import knowledge, log
from tests.helpers import add, log_text
from tests.ui.driving import dialog_of, fill, panel, press

ASA, BO = 1, 2


@pytest.fixture
def window(launch, new_file):
    window = launch(new_file("dawn-guard"))
    add(window.campaign, "Mara", pc="yes", player="Åsa")
    add(window.campaign, "Tam", pc="yes", player="Bo")
    return window


@pytest.mark.parametrize(
    ("key", "player", "told"), [("Return", "Bo", False), ("Esc", "Åsa", False), ("Alt+M", "Bo", True)]
)
def test_another_players_name_asks_before_any_secret_moves(qtbot, window, key, player, told):
    log.note(window.campaign, "A dream.", (ASA,))
    window.desk.select(1)
    sheet = panel(window, "sheet")
    fill(sheet.player, "Bo")
    press("Return")
    asking = dialog_of(window)
    assert "Åsa's private notes" in asking.question.text() and "go to Bo" in asking.question.text()
    closed = []
    asking.finished.connect(closed.append)
    press(key)
    qtbot.waitUntil(lambda: bool(closed))
    assert (sheet.player.text(), "dream" in log_text(window.campaign, BO)) == (player, told)


def test_knowledge_has_the_words_of_its_menu(window):
    window.desk.select(who := add(window.campaign, "Vorlag", alias="the pedlar"))
    knowledge.set_known(window.campaign, who, "named", (ASA,))
    assert panel(window, "sheet").known.text() == "Åsa: True name revealed, Bo: Seen"
