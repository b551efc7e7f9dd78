"""An unexpected exception is written to a file that the user can find, and the window carries on."""

import sys
import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from gmrules import UserError
from gmscreen import __version__
from gmscreen.paths import home
from gmscreen.ui.shell.window import Window


def log_path() -> Path:
    return home() / "errors.log"


def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    if isinstance(error, UserError):  # such as a file that has become unreadable while a panel was redrawing
        for window in Window.open_windows:
            window.explain(error)
        return
    with suppress(OSError):
        home().mkdir(parents=True, exist_ok=True)
        with log_path().open("a", encoding="utf-8", errors="backslashreplace") as file:
            print(f"\n{datetime.now():%Y-%m-%d %H:%M:%S} gmscreen {__version__} on {sys.platform}", file=file)
            traceback.print_exception(kind, error, trace, file=file)
    for window in Window.open_windows:
        window.banner.say(
            f"Something went wrong ({kind.__name__}), but your campaign is safe. "
            f"The details are in {log_path()}.",
            ("Open the error log", lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(log_path()))),
        )


def install() -> None:
    sys.excepthook = report
