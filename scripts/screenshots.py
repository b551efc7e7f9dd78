"""Make the manual's pictures from the real window and real PDFs.

    xvfb-run -s "-screen 0 1920x1080x24" python scripts/screenshots.py

With --all FOLDER it shoots every panel instead, in both games and themes, at two sizes.
"""

import argparse
import os
import re
import tempfile
from pathlib import Path
from typing import Any

import pypdfium2
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from gmrules.games import GAMES
from gmscreen.actions import characters, handouts, log, npcs
from gmscreen.actions.book import maps
from gmscreen.actions.new_campaign import create
from gmscreen.documents.export import render
from gmscreen.documents.jobs import Job
from gmscreen.model.book.index import Book
from gmscreen.model.campaign import Campaign
from gmscreen.model.ids import HandoutId
from gmscreen.model.opening import open_campaign
from gmscreen.ui import theme
from gmscreen.ui.base.requests import DockKey, PanelRequest, RollDice, ShowHandout, ShowPage
from gmscreen.ui.base.worker import Worker
from gmscreen.ui.dialogs.adventure_import import AdventureImport
from gmscreen.ui.dialogs.printing import PrintDialog
from gmscreen.ui.shell.dock_registry import DOCKS
from gmscreen.ui.shell.window import Window

IMAGES = Path(__file__).parent.parent / "docs" / "images"


def example(game: str, is_empty: bool = False) -> Path:
    path = Path(tempfile.mkdtemp()) / f"{'The Drowned Mill' if is_empty else 'Example'}.gmscreen"
    create(path, game, example=not is_empty)
    return path


def open_window(game: str, look: str, size: tuple[int, int] = (1366, 745), is_empty: bool = False) -> Window:
    os.environ["GMSCREEN_HOME"] = tempfile.mkdtemp()
    QCursor.setPos(1900, 1070)  # where it points at nothing
    theme.install()
    theme.apply(look, 100)
    window = Window(open_campaign(example(game, is_empty)))
    window.showNormal()
    window.resize(*size)
    QTest.qWait(700)
    window.arrange("Play")
    return window


def settle(widget: QWidget) -> None:
    QTest.qWait(450)
    while any(worker.busy for worker in widget.findChildren(Worker)):
        QTest.qWait(100)
    QTest.qWait(300)


def shoot(widget: QWidget, path: Path) -> None:
    settle(widget)
    widget.grab().save(str(path))
    Image.open(path).convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=3).save(
        path, optimize=True
    )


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
    return window.bring_forward(request if isinstance(request, DockKey) else request.dock)


def styled(campaign: Campaign, style: str) -> HandoutId:
    return next(one.id for one in campaign.handouts if one.style == style)


def shoot_the_players_window(window: Window, path: Path) -> None:
    window.player_windows.toggle()
    assert window.player_windows.table
    window.player_windows.table.resize(1280, 720)
    shoot(window.player_windows.table, path)
    window.player_windows.toggle()


def tutorial() -> None:
    """Follow docs/tutorial.md, with the adventure that it prints."""
    window = open_window("lantern-and-loam", "sunlight", is_empty=True)
    campaign, run = window.campaign, window.desk.run_command
    window.desk.run(lambda: npcs.generate(campaign, npcs.read(campaign, "2 player characters"), 4))
    words, box = "a nervous old innkeeper called Bram", panel(window, DockKey.NPCS).order
    box.setText(f"{words}, seed 3")
    QTest.keyClick(box, Qt.Key.Key_Return)
    box.setText(words)
    box.setCursorPosition(0)
    window.resizeDocks([window.docks[DockKey.NPCS]], [440], Qt.Orientation.Horizontal)
    panel(window, DockKey.SHEET)
    shoot(window, IMAGES / "npc.png")
    box.clear()
    window.arrange("Play")
    manual = (IMAGES.parent / "tutorial.md").read_text(encoding="utf-8")
    QApplication.clipboard().setText(re.findall(r"```markdown\n(.*?)```", manual, re.S)[0])
    run("paste")
    settle(preview := window.findChildren(AdventureImport)[-1])
    preview.confirm.click()
    yard = next(page for page in campaign.pages if page.title.endswith("The Yard"))
    book = panel(window, ShowPage(yard.target))
    settle(window)
    run("run-scene")
    run("read-out")
    shoot(window, IMAGES / "adventure.png")
    book.reader.uses.fight(next(n for n, line in enumerate(yard.text.split("\n")) if "2 HP" in line), 0, "3")
    panel(window, DockKey.COMBAT).exchange.roll()
    shoot(window, IMAGES / "fight.png")
    window.open_printing(Job("log"))
    shoot(window.findChildren(PrintDialog)[-1], IMAGES / "printing.png")
    window.close()


def windows() -> None:
    window = open_window("dawn-guard", "darkness")
    window.desk.select(characters.named(window.campaign, "Ossuveth").id)
    panel(window, DockKey.DICE).real_dice.setText("5 6 2 4")
    panel(window, RollDice("4d6kh3"))
    exchange = panel(window, DockKey.COMBAT).exchange
    window.desk.run_command("forecast")
    exchange.pick(7, attacker=False)
    shoot(window, IMAGES / "dawn-guard.png")
    handouts.give_and_show(window.campaign, styled(window.campaign, "clipping"))
    shoot_the_players_window(window, IMAGES / "player-window.png")
    window.arrange("Play")
    panel(window, ShowHandout(styled(window.campaign, "typed")))
    shoot(window, IMAGES / "prop.png")
    window.close()
    window = open_window("dawn-guard", "sunlight", (1600, 873))
    window.arrange("Scene")
    panel(window, DockKey.MAP)
    shoot(window, IMAGES / "map.png")
    window.close()
    window = open_window("glorantha", "sunlight")
    panel(window, DockKey.COMBAT)
    shoot(window, IMAGES / "glorantha.png")
    window.desk.run_command("grid")
    panel(window, DockKey.COMBAT).exchange.grid.pair_off.click()
    shoot(window, IMAGES / "grid.png")
    for key in (DockKey.TABLES, DockKey.BOOK, DockKey.TURNS):
        window.arrange("Email" if key is DockKey.TURNS else "Play")
        panel(window, key)
        shoot(window, IMAGES / f"{key}.png")
    window.desk.run_command("letters")
    shoot(letters := window.findChildren(QDialog)[-1], IMAGES / "letters.png")
    letters.close()
    valley = next(iter(Book(window.campaign).maps())).target
    maps.show(window.campaign, valley)
    shoot_the_players_window(window, IMAGES / "player-map.png")
    window.close()
    window = open_window("salt-and-iron", "darkness")
    window.open_rulebook()
    shoot(window.findChildren(QDialog)[-1], IMAGES / "rulebook.png")
    window.close()


def pages() -> None:
    with open_campaign(example("glorantha")) as runes, open_campaign(example("dawn-guard")) as guard:
        outlaw = characters.named(runes, "Grukka").id
        wanted = {
            "sheet": (runes, Job("sheets")),
            "cards": (runes, Job("cards")),
            "tents": (guard, Job("tents")),
            "screen": (guard, Job("screen")),
            "wanted": (runes, Job("wanted", only=(outlaw,))),
            "note": (runes, Job("handout", "players", handout=styled(runes, "note"))),
            "typed": (guard, Job("handout", "players", handout=styled(guard, "typed"))),
            "clipping": (guard, Job("handout", "players", handout=styled(guard, "clipping"))),
        }
        log.set_opening(guard, 1, "All change", "The last bus should have been empty.")
        story = render(guard, Job("log", "players", 1, summarise=True, paper="a4"), ".pdf")[0]
        page = pypdfium2.PdfDocument(story)[0].render(scale=1.3).to_pil()
        page.convert("RGB").quantize(128).save(IMAGES / "session-log.png", optimize=True)
        for name, (campaign, job) in wanted.items():
            page = pypdfium2.PdfDocument(render(campaign, job._replace(paper="a4"), ".pdf")[0])[0]
            is_small = name in ("note", "clipping")  # these take only the page's top left quarter
            margins = (0, 385, 275, 0) if is_small else (0, 0, 0, 0)
            picture = page.render(scale=1.86 if is_small else 1, crop=margins).to_pil()
            picture.convert("RGB").quantize(64).save(IMAGES / f"paper-{name}.png", optimize=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", type=Path, metavar="FOLDER")
    folder = parser.parse_args().all
    application = QApplication([])
    (folder or IMAGES).mkdir(parents=True, exist_ok=True)
    if folder:
        every_panel(folder)
    else:
        tutorial()
        windows()
        pages()
