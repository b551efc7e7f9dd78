"""Starting, and failing to start."""

import os
import subprocess
import sys

import pytest
from PySide6.QtCore import QObject, Signal

from gmscreen.ui import preflight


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


def test_launch_imports_no_slow_library_and_no_other_games_widgets(new_file):
    script = (
        "import pathlib, sys; from gmscreen.ui.launch import start\n"
        "window = start(pathlib.Path(sys.argv[1])); print(*sys.modules); window.close()"
    )
    command = [sys.executable, "-c", script, new_file("dawn-guard")]
    loaded = set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())
    assert "gmscreen.ui.games.dawn_guard" in loaded
    assert not loaded & {
        "markdown_it",
        "reportlab",
        "alembic",
        "numpy",
        "chardet",
        "gmscreen.ui.games.glorantha",
    }


def test_every_dock_is_drawn_before_the_long_word_list_is_read(new_file):
    script = (
        "import pathlib, sys; from gmscreen.ui.launch import start\n"
        "reads = []\n"
        "sys.addaudithook(lambda event, own: event == 'open' and reads.append(str(own[0])))\n"
        "window = start(pathlib.Path(sys.argv[1]))\n"
        "from PySide6.QtWidgets import QApplication; from gmscreen.actions import npcs\n"
        "while not window.dock_loader.done: QApplication.processEvents()\n"
        "print('words.tsv' in str(reads)); npcs.read(window.campaign, 'a wainwright')\n"
        "print('words.tsv' in str(reads)); window.close()"
    )
    command = [sys.executable, "-c", script, new_file("dawn-guard")]
    was_read = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert was_read == ["False", "True"]


def test_a_file_that_macos_hands_over_is_opened(new_file):
    first, second = new_file("dawn-guard"), new_file("glorantha")
    script = (
        "import pathlib, sys\n"
        "from gmscreen.ui.launch import start\n"
        "window = start(pathlib.Path(sys.argv[1]))\n"
        "from PySide6 import QtCore, QtGui\n"
        "application = QtCore.QCoreApplication.instance()\n"
        "application.sendEvent(application, QtGui.QFileOpenEvent(sys.argv[2]))\n"
        "application.processEvents()\n"
        "print(*(one.campaign.path.name for one in window.open_windows))\n"
        "window.open_windows[-1].close()\n"
    )
    done = subprocess.run([sys.executable, "-c", script, first, second], capture_output=True, text=True)
    assert done.stdout.split() == [second.name], done.stderr
