import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QFileDialog

from gmscreen.ui import theme
from gmscreen.ui.shell.window import Window, first_window
from tests.ui.driving import activate


@pytest.fixture
def launch(qtbot):
    """Opens the window as the command does. Any window that was open is closed first, as by a restart."""

    def close_all():
        for window in list(Window.open_windows):
            window.close()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def start(path=None):
        close_all()
        theme.install()
        window = first_window(path, strict=False)
        window.resize(1366, 745)
        qtbot.waitUntil(lambda: window.dock_loader.done)
        return activate(window)

    yield start
    close_all()


@pytest.fixture
def file_dialog(monkeypatch):
    """Answers the system's file dialog, which can't be driven from here."""

    def answer(path):
        for name in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, name, lambda *_, **__: (str(path), ""))
        monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_, **__: ([str(path)], ""))
        return path

    return answer
