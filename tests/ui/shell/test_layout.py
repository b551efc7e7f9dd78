"""Docks, themes and zoom."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QComboBox, QLabel, QWidget

from gmscreen.actions import encounters
from gmscreen.ui import theme
from gmscreen.ui.shell.dock_registry import DOCKS
from tests.helpers import add, log_text
from tests.ui.driving import (
    activate,
    await_focus,
    enter,
    panel,
    press,
)

FIVE = ["NPC stats", "Dice tray", "Combat matrix", "Race table", "Session log"]


def test_first_launch_opens_an_example_and_docks_remember_their_places(launch):
    window = launch()
    assert {dock.windowTitle() for dock in window.docks.values() if not dock.isHidden()} >= set(FIVE)
    assert window.campaign.encounter.members and "Hit" in log_text(window.campaign)
    assert (
        window.docks["races"] in window.tabifiedDockWidgets(window.docks["combat"])
        and not window.docks["races"].on_view
    )
    window.docks["dice"].setFloating(True)
    window.docks["log"].close()
    window = launch()
    assert window.docks["dice"].isFloating() and window.docks["log"].isHidden()
    press("Ctrl+L")
    assert window.docks["log"].on_view
    window.menus.actions["reset-layout"].trigger()
    assert not window.docks["dice"].isFloating()


@pytest.mark.parametrize("game", ["dawn-guard", "glorantha"])
def test_every_control_is_named_every_label_plain_and_nothing_scrolls_at_1366(launch, new_file, game):
    window = launch(new_file(game, example=True))
    window.desk.select(add(window.campaign, "<b>Tom</b> <img src=x> & co", look="<i>tall</i>"))
    encounters.join(window.campaign, [add(window.campaign, f"Extra {n}") for n in range(6)])
    window.arrange("Play")
    for key in DOCKS:
        panel(window, key)
        QApplication.processEvents()
        area = window.docks[key].widget()
        assert (key, area.horizontalScrollBar().maximum(), area.verticalScrollBar().maximum()) == (key, 0, 0)
    for widget in window.findChildren(QWidget):
        inner = isinstance(widget.parent(), QComboBox | QAbstractSpinBox) or widget.window() is not window
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not inner and not widget.focusProxy():
            assert widget.accessibleName(), (widget, widget.parent())
        assert not isinstance(widget, QLabel) or widget.textFormat() == Qt.TextFormat.PlainText
    assert "<i>tall</i>" in panel(window, "npcs").block.details.toPlainText()
    keys = [key.toString() for action in window.menus.actions.values() for key in action.shortcuts()]
    assert len(keys) == len(set(keys))


@pytest.mark.parametrize("colours", theme.THEMES.values(), ids=theme.THEMES)
def test_contrast_meets_wcag_aa(colours):
    def contrast(*names):
        light = []
        for name in names:
            channels = [
                c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4
                for c in QColor(name).getRgbF()[:3]
            ]
            light.append(0.2126 * channels[0] + 0.7152 * channels[1] + 0.0722 * channels[2] + 0.05)
        return max(light) / min(light)

    for surface in (colours.window, colours.base, colours.raised, colours.tint):
        assert all(
            contrast(ink, surface) >= 4.5
            for ink in (colours.text, colours.muted, colours.accent, colours.fault)
        )
    assert contrast(colours.on_accent, colours.accent) >= 4.5
    assert min(contrast(colours.edge, colours.window), contrast(colours.edge, colours.base)) >= 3


def test_theme_and_zoom_are_remembered(launch):
    window = launch()
    window.menus.actions["theme-darkness"].trigger()
    press("Ctrl+3", "Ctrl+2", "Ctrl+=")
    QApplication.processEvents()
    assert window.docks["combat"].width() > window.width() * 0.4
    window = launch()
    assert (
        window.palette().window().color().name() == theme.THEMES["darkness"].window
        and theme.current.zoom == 110
    )


def test_keys_lead_out_of_a_floating_dock(launch, new_file):
    window = launch(new_file("glorantha"))
    window.docks["dice"].setFloating(True)
    activate(window.docks["dice"])
    press("Ctrl+L")
    await_focus(window)
    enter("A note")
    assert log_text(window.campaign) == "A note"


def test_every_menu_stays_in_view_at_the_largest_zoom(launch):
    window = launch()
    window.restyle("system", theme.ZOOMS[-1])
    QApplication.processEvents()
    bar = window.menuBar()
    assert bar.actionGeometry(bar.actions()[-1]).right() < bar.cornerWidget().x()


def test_docks_keep_the_names_that_saved_layouts_know(launch):
    assert {dock.objectName() for dock in launch().docks.values()} >= {
        "npcs",
        "combat",
        "dice",
        "log",
        "races",
        "sheet",
        "generator",
        "reference",
        "tables",
        "handouts",
        "turns",
        "content",
        "settings",
    }
