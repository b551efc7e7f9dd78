import email
import email.policy
import os
import subprocess
import sys

import pypdfium2
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QObject, QPointF, Qt, QUrl, Signal
from PySide6.QtGui import QColor, QDropEvent
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QComboBox, QLabel, QWidget

from gmscreen.actions import characters, encounters, log
from gmscreen.storage import backups
from gmscreen.ui import crashes, preflight, theme
from gmscreen.ui.layouts import DOCKS
from gmscreen.ui.window import Window
from tests.helpers import add, log_text, picture
from tests.ui.driving import (
    activate,
    await_focus,
    choose,
    click,
    click_cell,
    dialog_of,
    enter,
    everything_shown,
    fill,
    named,
    panel,
    pick,
    press,
    write,
)

FIVE = ["NPC stats", "Dice tray", "Combat matrix", "Race table", "Session log"]


def drop(window, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    window.dropEvent(
        QDropEvent(
            QPointF(),
            Qt.DropAction.CopyAction,
            data,
            Qt.MouseButton.LeftButton,
            Qt.KeyboardModifier.NoModifier,
        )
    )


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


def test_the_palette_finds_and_rolls(launch):
    window = launch()
    for text in ("1d1+41", "ossuv", "who gets on", "metaphor"):
        press("Ctrl+K")
        enter(text)
    assert "42: 1d1+41" in log_text(window.campaign) and "Who gets on:" in log_text(window.campaign)
    assert window.desk.character.name == "Ossuveth"
    assert panel(window, "reference").topics.value == "Metaphor"
    press("F1")
    assert "Ctrl+K" in dialog_of(window).text.toPlainText()


def test_the_log_searches_pages_back_and_keeps_a_draft(launch, new_file):
    window = launch(new_file("dawn-guard"))
    add(window.campaign, "Will", alias="the boy")
    with window.campaign.action("Many"):
        for number in range(120):
            log.note(window.campaign, f"Note {number}")
    press("Ctrl+L")
    enter("It will rain")
    write("Half a thou")
    window = launch()
    entries = panel(window, "log")
    assert entries.note.toPlainText() == "Half a thou"
    click_cell(entries.view, len(entries.view.rows) - 1, 0)
    entries.view.customContextMenuRequested.emit(entries.view.rect().center())
    choose(QApplication.activePopupWidget(), "only a word")
    assert log_text(window.campaign, "players").endswith("It will rain")
    activate(window)
    entries.view.setFocus()
    press(*["Ctrl+Home"] * 8)
    assert entries.view.rows[0].line.text == "Note 0"
    press("Ctrl+F")
    write("note 7")
    assert [row.line.text for row in entries.view.rows] == ["Note 7", *(f"Note {n}" for n in range(70, 80))]


def test_the_window_shows_what_the_command_line_writes(qtbot, launch, new_file, cli):
    window = launch(new_file("glorantha"))
    cli("add", "-c", window.campaign.path, "Outsider")
    qtbot.waitUntil(lambda: panel(window, "npcs").block.name.text() == "Outsider")
    assert window.menus.actions["undo"].text() == "Undo: Add Outsider"


def test_handouts_and_the_player_window(qtbot, launch, file_dialog, tmp_path):
    window = launch()
    handouts = panel(window, "handouts")
    click(handouts.new)
    write("Timetable")
    fill(handouts.text, "Ask **Ossuveth**.")
    file_dialog(tmp_path / "map.png").write_bytes(picture())
    click(named(handouts, "Add a picture"))
    qtbot.waitUntil(
        lambda: handouts.preview.document is not None and not handouts.worker.busy, timeout=30_000
    )
    assert "Ask the wet coat" in handouts.preview.document[0].get_textpage().get_text_range()
    press("F11")
    table = window.screens.table
    assert "Timetable" not in str(everything_shown(table))
    click(handouts.show_button)
    qtbot.waitUntil(lambda: "Ask the wet coat" in table.handout.toPlainText())
    assert "badly hurt" in table.order.toPlainText() and "Whites" in table.order.toPlainText()
    activate(window)
    press("F12")
    assert not table.order.isVisible() and table.grab().toImage().pixelColor(200, 200).name() == "#000000"
    press("Shift+F11")
    preview = window.screens.previewer
    assert "drips" not in preview.events.toPlainText()
    pick(preview.viewer, "Priya")
    assert "drips" in preview.events.toPlainText()


def test_an_email_turn(launch, new_file, file_dialog, tmp_path):
    window = launch(new_file("glorantha", example=True))
    press("Ctrl+3")
    turns = panel(window, "turns")
    assert turns.missing.text() == "Still waiting for Maelis of the Trough."
    click_cell(turns.players, 2, 0)
    fill(turns.standing, "Heal whoever is nearest.")
    fill(turns.address, "maelis@example.org")
    fill(turns.deadline, "Friday")
    fill(turns.private, "The water is warm.")
    press("Return")
    assert turns.players.cell(2, 2).text() == "standing orders"
    turns.tabs.setCurrentIndex(1)
    click(turns.copy)
    text = QApplication.clipboard().text()
    assert (
        all(
            part in text
            for part in ("water is warm", "the toll-keeper", "by Friday", "Fever Jar", "wounds 0/5")
        )
        and "Grukka" not in text
    )
    draft = file_dialog(tmp_path / "turn.eml")
    click(turns.mail)
    assert (
        "maelis@example.org"
        in email.message_from_bytes(draft.read_bytes(), policy=email.policy.default)["To"]
    )
    click(turns.mark)
    click(turns.mark)
    log.note(window.campaign, "Later news.")
    assert turns.report.toPlainText() == text
    click(turns.next_turn)
    click(turns.next_turn)
    turns.tabs.setCurrentIndex(1)
    assert "Later news." in turns.report.toPlainText() and "warm" not in turns.report.toPlainText()


def test_printing_to_a_file_cancelling_and_an_unwritable_path(
    qtbot, launch, file_dialog, tmp_path, monkeypatch
):
    window = launch()
    press("Ctrl+P")
    dialog = dialog_of(window)
    click(dialog.cancel)
    assert not dialog.save.isEnabled() and not dialog.worker.busy
    pick(dialog.what, "screen inserts")
    qtbot.waitUntil(dialog.save.isEnabled, timeout=30_000)
    file_dialog(tmp_path / "nowhere" / "screen.pdf")
    click(dialog.save)
    assert "doesn't exist" in dialog.notice.text()
    monkeypatch.setattr(
        QPrintDialog,
        "exec",
        lambda asking: asking.printer().setOutputFileName(str(tmp_path / "out.pdf")) or 1,
    )
    click(dialog.print)
    printed = pypdfium2.PdfDocument(tmp_path / "out.pdf")
    assert len(printed) == len(dialog.preview.document) and printed[0].get_width() > printed[0].get_height()
    assert printed[0].render(scale=0.5).to_pil().convert("L").getextrema()[0] < 120


def test_dropping_a_roster_and_pasting_a_table(launch, new_file, tmp_path):
    window = launch(new_file("dawn-guard"))
    (tmp_path / "r.csv").write_text("Name,Body,Brains,Shoes\nAnn,5,2,red\nBen,3,6,\n")
    drop(window, tmp_path / "r.csv")
    dialog = dialog_of(window)
    assert dialog.preview.cell(0, 3).text() == "Brains: 2 · Shoes: red"
    pick(dialog.columns[2], "Mind")
    click(dialog.confirm)
    assert [(c.sheet.stats["mind"], c.sheet.notes) for c in window.campaign.roster()] == [
        (2, "Shoes: red"),
        (6, ""),
    ]
    activate(window)
    press("Ctrl+Z")
    assert not window.campaign.roster()
    QApplication.clipboard().setText("Noises\nd6 Sound\n1-2 A bell\n4-6 1d1 crows")
    tables = panel(window, "tables")
    click(tables.paste)
    assert "3 has no row" in tables.warnings.text()
    click_cell(tables.rows, 1, 0)
    enter("3-6")
    QApplication.processEvents()
    assert not tables.warnings.text() and tables.rows.cell(1, 2).text() == "66.7%"
    fill(tables.real_dice, "3 1")
    press("Return")
    assert log_text(window.campaign).startswith("Noises: 1 crows")


def test_a_damaged_campaign_offers_its_backup(qtbot, launch, new_file, file_dialog, tmp_path):
    path = new_file("glorantha", example=True)
    launch(path)
    qtbot.waitUntil(lambda: bool(backups.listed(path)))
    launch(new_file("dawn-guard"))
    path.write_bytes(path.read_bytes()[:9_000])
    window = launch(path)
    assert "damaged" in window.banner.message.text()
    file_dialog(tmp_path / "restored.gmscreen")
    click(window.banner.remedy)
    assert Window.everyone[-1].campaign.settings.title == "The Toll at Heron Ford"


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_exception_is_logged_and_the_window_carries_on(launch, new_file, monkeypatch):
    window = launch(new_file("dawn-guard"))
    monkeypatch.setattr(sys, "excepthook", crashes.report)
    with monkeypatch.context() as broken:
        broken.setattr(log, "store", lambda *_: 1 / 0)
        click(panel(window, "dice").buttons["d6"])
    assert (
        "ZeroDivisionError" in crashes.log_path().read_text()
        and str(crashes.log_path()) in window.banner.message.text()
    )
    click(panel(window, "dice").buttons["d6"])
    assert len(log_text(window.campaign).splitlines()) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="X11 only")
@pytest.mark.parametrize(
    ("display", "advice"),
    [({}, "no display"), ({"DISPLAY": ":987"}, "connect to the display|sudo apt install")],
)
def test_no_display_gets_advice_instead_of_an_abort(display, advice):
    environment = {
        key: value for key, value in os.environ.items() if "DISPLAY" not in key and key != "QT_QPA_PLATFORM"
    }
    done = subprocess.run(
        [sys.executable, "-m", "gmscreen"],
        env=environment | display,
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (
        done.returncode == 2
        and any(part in done.stderr for part in advice.split("|"))
        and "Traceback" not in done.stderr
    )


@pytest.mark.skipif(sys.platform != "linux", reason="Linux only")
def test_a_missing_library_is_named_with_its_package(monkeypatch):
    monkeypatch.setitem(preflight.X11_LIBRARIES, "libnot-here.so.0", ("libnot-here0", "not-here"))
    assert "libnot-here0" in preflight.diagnosis("").partition("sudo apt install")[2]


def test_qt_keeps_its_references_to_none(qapp):
    """PySide6 6.12.0 dropped one at each call on Python 3.11, and aborted in the end."""

    class Source(QObject):
        fired = Signal()

    source, before = Source(), sys.getrefcount(None) + sys.getrefcount(True)
    for _ in range(50_000):
        source.fired.emit()
        source.setObjectName("")
    assert sys.getrefcount(None) + sys.getrefcount(True) > before - 1_000


def test_no_text_box_swallows_a_command_key(launch):
    window, fired = launch(), []
    boxes = panel(window, "npcs").order, panel(window, "log").note, panel(window, "combat").by_hand.amount
    keyed = [action for action in window.menus.actions.values() if not action.shortcut().isEmpty()]
    for action in keyed:
        action.triggered.disconnect()
        action.setEnabled(True)
        action.triggered.connect(lambda _=False, own=action: fired.append(own))
    for box in boxes:
        box.setFocus()
        press(*(action.shortcut().toString() for action in keyed))
    assert [action.text() for action in fired] == [action.text() for action in keyed] * len(boxes)


def test_the_roster_keeps_its_order_through_changes_and_undo(launch, new_file):
    window = launch(new_file("dawn-guard"))
    campaign, listed = window.campaign, panel(window, "npcs").roster.roster
    first, second, third = (add(campaign, name) for name in "ABC")
    characters.edit(campaign, third, lambda sheet: replace(sheet, pc=True))
    characters.delete(campaign, [first])
    assert listed.ids == [third, second]
    press("Ctrl+Z")
    assert listed.ids == [third, first, second]
    press("Ctrl+Z")
    assert listed.ids == [first, second, third]


def test_undo_straight_after_a_typed_roll_takes_back_the_roll(launch, new_file):
    window = launch(new_file("glorantha"))
    press("Ctrl+R")
    enter("3d8")
    assert "3d8" in log_text(window.campaign)
    press("Ctrl+Z")
    assert log_text(window.campaign) == ""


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
