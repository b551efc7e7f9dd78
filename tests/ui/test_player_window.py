"""The window that the players see."""

from PySide6.QtWidgets import QApplication

from gmrules.dice.sources import dice_from
from gmscreen.actions import characters, encounters, knowledge, log
from gmscreen.model.records import EVERYONE, GM_ONLY
from tests.helpers import add, fight, picture
from tests.ui.driving import press


def test_it_does_not_stay_full_screen_over_the_gm_when_a_monitor_goes(qtbot, launch):
    window = launch()
    press("F11")
    table = window.player_windows.table
    table.showFullScreen()  # as the system leaves it, on the one screen that remains
    QApplication.instance().screenRemoved.emit(table.screen())
    qtbot.waitUntil(lambda: not table.isVisible())
    assert "unplugged" in window.statusBar().currentMessage()
    assert not window.menus.actions["players"].isChecked()
    window.player_windows.toggle()
    assert table.isVisible() and not table.isFullScreen()


def test_it_shows_the_scene_the_dice_and_only_the_faces_that_players_know(launch, new_file):
    window = launch(new_file("dawn-guard"))
    campaign = window.campaign
    hero, foe = add(campaign, "Ann", pc="yes"), add(campaign, "Vorlag", alias="the pedlar")
    for who in (hero, foe):
        characters.set_portrait(campaign, who, campaign.pictures.keep(picture()))
    log.note(campaign, "Vorlag's cart", is_scene=True)
    log.note(campaign, "His cellar", GM_ONLY, is_scene=True)
    press("F11", "Ctrl+R")
    table = window.player_windows.table

    def people():
        table.refresh()
        return [(one.name, bool(one.portrait)) for one in table.people.people]

    assert people() == [("Ann", True)] and table.scene.text() == "The pedlar's cart"
    log.roll_dice(campaign, "4d6kh3", dice_from("1 5 3 4"))
    log.roll_dice(campaign, "d20", dice_from("20"), GM_ONLY)
    encounters.join(campaign, [hero, foe])
    assert people() == [("Ann", True), ("The pedlar", False)]
    assert table.dice.outcome == "12" and [face[1:] for face in table.dice.faces] == [
        (1, False),
        (5, True),
        (3, True),
        (4, True),
    ]
    knowledge.set_known(campaign, foe, "named", EVERYONE)
    assert people() == [("Ann", True), ("Vorlag", True)]


def test_a_die_that_would_tell_how_close_it_was_stays_off_the_screen(launch, new_file):
    window = launch(new_file("glorantha"))
    ids = add(window.campaign, "Ann", pc="yes"), add(window.campaign, "Rat")
    fight(window.campaign, *ids, 2)
    press("F11")
    assert "Ann" in window.player_windows.table.events.toPlainText()
    assert not window.player_windows.table.dice.faces
