"""The window that the players see."""

from PySide6.QtWidgets import QApplication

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
