"""Make the manual's pictures from the real window and real PDFs.

    xvfb-run -s "-screen 0 1920x1080x24" python scripts/screenshots.py

With --all FOLDER it shoots every panel instead, in both games and themes, at two sizes.
"""

import argparse
import os
import tempfile
from pathlib import Path
from typing import Any

import pypdfium2
from PIL import Image
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from gmrules.games import GAMES
from gmscreen.actions import characters, handouts
from gmscreen.actions.new_campaign import create
from gmscreen.documents.export import render
from gmscreen.documents.jobs import Job
from gmscreen.model.ids import HandoutId, PlayerId
from gmscreen.model.opening import open_campaign
from gmscreen.ui import theme
from gmscreen.ui.base.requests import DockKey, PanelRequest, RollDice
from gmscreen.ui.base.worker import Worker
from gmscreen.ui.dialogs.printing import PrintDialog
from gmscreen.ui.shell.dock_registry import DOCKS
from gmscreen.ui.shell.window import Window

IMAGES = Path(__file__).parent.parent / "docs" / "images"
_LETTER = (
    "My dear Harrec,\n\nYour aunt has sold the goat. She says that you will know **which** goat, and "
    "why.\n\nCome home by the high road.\n\nYour loving mother"
)


def example(game: str) -> Path:
    path = Path(tempfile.mkdtemp()) / "Example.gmscreen"
    create(path, game, example=True)
    return path


def open_window(game: str, look: str, size: tuple[int, int] = (1366, 745)) -> Window:
    os.environ["GMSCREEN_HOME"] = tempfile.mkdtemp()
    theme.install()
    theme.apply(look, 100)
    window = Window(open_campaign(example(game)))
    window.showNormal()
    window.resize(*size)
    QTest.qWait(700)
    window.arrange("Play")
    return window


def shoot(widget: QWidget, path: Path) -> None:
    QTest.qWait(450)
    while any(worker.busy for worker in widget.findChildren(Worker)):
        QTest.qWait(100)
    widget.grab().save(str(path))
    Image.open(path).convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE).save(path, optimize=True)


def every_panel(folder: Path) -> None:
    for game in GAMES:
        for look in theme.THEMES:
            for size in ((1366, 745), (1920, 1057)):
                window = open_window(game, look, size)
                for key in DOCKS.keys() - {DockKey.NPCS, DockKey.DICE, DockKey.LOG}:
                    window.bring(key)
                    shoot(window, folder / f"{game}-{look}-{size[0]}-{key}.png")
                window.close()


def panel(window: Window, request: PanelRequest) -> Any:
    window.bring(request)
    return window.docks[request if isinstance(request, DockKey) else request.dock].panel


def windows() -> None:
    window = open_window("dawn-guard", "darkness")
    window.desk.select(characters.named(window.campaign, "Ossuveth").id)
    panel(window, DockKey.DICE).real_dice.setText("5 6 2 4")
    panel(window, RollDice("4d6kh3"))
    exchange = panel(window, DockKey.COMBAT).exchange
    window.desk.run_command("forecast")
    exchange.pick(7, attacker=False)
    shoot(window, IMAGES / "dawn-guard.png")
    handouts.give_and_show(window.campaign, HandoutId(1))
    window.player_windows.toggle()
    assert window.player_windows.table
    window.player_windows.table.resize(1280, 720)
    shoot(window.player_windows.table, IMAGES / "player-window.png")
    window.close()
    window = open_window("glorantha", "sunlight")
    panel(window, DockKey.COMBAT)
    shoot(window, IMAGES / "glorantha.png")
    window.desk.run_command("grid")
    panel(window, DockKey.COMBAT).exchange.grid.pair_off.click()
    shoot(window, IMAGES / "grid.png")
    for key in (DockKey.SHEET, DockKey.TABLES, DockKey.BOOK, DockKey.TURNS):
        window.arrange("Email" if key is DockKey.TURNS else "Play")
        panel(window, key)
        shoot(window, IMAGES / f"{key}.png")
    window.desk.run_command("letters")
    shoot(letters := window.findChildren(QDialog)[-1], IMAGES / "letters.png")
    letters.close()
    window.open_printing(Job("cards"))
    shoot(window.findChildren(PrintDialog)[-1], IMAGES / "printing.png")
    window.close()
    window = open_window("salt-and-iron", "darkness")
    window.open_rulebook()
    shoot(window.findChildren(QDialog)[-1], IMAGES / "rulebook.png")
    window.close()


def pages() -> None:
    with open_campaign(example("glorantha")) as runes, open_campaign(example("dawn-guard")) as guard:
        letter = handouts.add(runes, "From Home", text=_LETTER, style="letter").id
        plain = handouts.add(
            runes,
            "What you know",
            text="## The ford\n\n- It was free until spring.\n- Nobody saw the rope go up.",
        ).id
        wanted = {
            "log": (guard, Job("log", "players", summarise=True)),
            "sheet": (runes, Job("sheets")),
            "blank": (guard, Job("blank")),
            "cards": (runes, Job("cards")),
            "encounter": (guard, Job("encounter")),
            "screen": (guard, Job("screen")),
            "plain": (runes, Job("handout", number=plain)),
            "letter": (runes, Job("handout", number=letter)),
            "parchment": (runes, Job("handout", number=1)),
            "postcard": (guard, Job("handout", number=1)),
            "report": (runes, Job("report", PlayerId(3))),
        }
        for name, (campaign, job) in wanted.items():
            page = pypdfium2.PdfDocument(render(campaign, job._replace(paper="a4"), ".pdf")[0])[0]
            page.render(scale=1).to_pil().convert("RGB").quantize(64).save(
                IMAGES / f"paper-{name}.png", optimize=True
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", type=Path, metavar="FOLDER")
    folder = parser.parse_args().all
    application = QApplication([])
    (folder or IMAGES).mkdir(parents=True, exist_ok=True)
    if folder:
        every_panel(folder)
    else:
        windows()
        pages()
