"""The dice tray."""

from tests.helpers import log_text
from tests.ui.driving import (
    choose,
    click,
    enter,
    fill,
    named,
    panel,
    press,
    write,
)


def test_the_dice_tray(qtbot, launch, new_file):
    window = launch(new_file("dawn-guard"))
    tray = panel(window, "dice")
    press("Ctrl+R")
    write("3d6")
    assert (
        tray.reading.text() == "Three 6-sided dice."
        and tray.chart.caption == "10: 12.5%   at least 62.5%   at most 50.0%"
    )
    enter("+?")
    assert (
        "3d6+▸?" in tray.reading.text()
        and tray.expression.selectedText() == "?"
        and not log_text(window.campaign)
    )
    fill(tray.expression, "4d6d1 # stats")
    qtbot.waitUntil(lambda: tray.chart.odds is not None, timeout=30_000)
    assert tray.chart.odds.weights[18] == 21
    fill(tray.real_dice, "1 5 3 4")
    press("Return")
    assert tray.result.total == "12" and [face.kept for face in tray.result.faces] == [
        False,
        True,
        True,
        True,
    ]
    choose(named(tray, "Saved and recent rolls"), "Save")
    click(tray.buttons["d20"])
    press("Up")
    assert tray.expression.text() == next(iter(window.campaign.saved_rolls)).expression == "4d6d1 # stats"
    fill(tray.expression, "30d20kh15")
    fill(tray.expression, "d4")
    qtbot.wait(100)
    assert list(tray.chart.odds.weights) == [1, 2, 3, 4] and not tray.worker.busy


def test_undo_straight_after_a_typed_roll_takes_back_the_roll(launch, new_file):
    window = launch(new_file("glorantha"))
    press("Ctrl+R")
    enter("3d8")
    assert "3d8" in log_text(window.campaign)
    press("Ctrl+Z")
    assert log_text(window.campaign) == ""


def test_the_whole_chart_stays_in_view_after_a_stat_roll(qtbot, launch, new_file):
    window = launch(new_file("dawn-guard", example=True))
    tray = panel(window, "dice")
    press("Ctrl+R")
    for roll in tray.stat_rolls.buttons.values():
        click(roll)
        qtbot.wait(50)
        assert tray.chart.visibleRegion().boundingRect().height() == tray.chart.height()


def test_the_tray_gives_its_height_to_the_log_unless_it_is_in_use(qtbot, launch, new_file):
    window = launch(new_file("dawn-guard", example=True))
    tray, dock = panel(window, "dice"), window.docks["dice"]

    def is_one_line():
        qtbot.wait(20)
        return dock.height() < 80 and not tray.chart.isVisible()

    assert is_one_line() and panel(window, "log").view.height() > 450
    press("Ctrl+R")
    enter("1d1+41")
    assert not is_one_line()
    press("Ctrl+L")
    assert is_one_line() and tray.total.isVisible() and tray.total.text() == "42"
    click(tray.expression)
    click(tray.secret)
    press("Ctrl+L")
    assert not is_one_line(), "a roll that will be secret stays in view"
    click(tray.secret)
    click(tray.pin)
    window = launch()
    tray, dock = panel(window, "dice"), window.docks["dice"]
    assert not is_one_line()


def test_a_tray_that_stands_alone_leaves_the_other_docks_their_height(qtbot, launch):
    window = launch()
    height = window.docks["npcs"].height()
    window.docks["log"].close()
    qtbot.wait(50)
    assert window.docks["dice"].height() == window.docks["npcs"].height() == height
