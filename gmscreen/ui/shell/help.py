"""The shortcut sheet, dice notation, and About."""

from typing import TYPE_CHECKING

from gmrules.dice import in_words
from gmscreen import __version__
from gmscreen.documents.blocks import Block, Grid, Heading, Para
from gmscreen.paths import home
from gmscreen.ui.base.dialog import Dialog
from gmscreen.ui.shell.menus import key_words
from gmscreen.ui.widgets.block_view import BlockView
from gmscreen.ui.widgets.buttons import button
from gmscreen.ui.widgets.layout import row

if TYPE_CHECKING:
    from gmscreen.ui.shell.window import Window

_LOCAL_KEYS = (
    ("Where", "Keys", "What they do"),
    ("Exchange box", "Enter", "Roll, or use the faces typed"),
    ("", "a to z, or Up and Down", "Pick the target, by its letter in the turn order"),
    ("", "Shift + a to z", "Pick the attacker"),
    ("", "Esc", "Call off the exchange that is waiting"),
    ("Turn order", "Alt+Up, Alt+Down", "Rearrange"),
    ("", "Left, Right", "Move a band nearer or farther; with Shift, as far as their speed"),
    ("", "Delete", "Take out of the encounter"),
    ("Party against foes", "Space; Enter", "Pair two off; resolve the round"),
    ("Dice tray", "Up, Down", "Earlier rolls"),
    ("Session log", "Enter; Delete", "Amend the entry; strike it out"),
    ("Roster", "Enter; Delete", "Open the sheet; delete"),
    ("Any list", "Menu key, or Shift+F10", "Its context menu"),
)
_ROLLS = (
    "2d6+1", "d%", "4dF", "d66", "1d10x10", "ceil(d6/2)",
    "4d6kh3", "2d20kl1", "4d6d1", "d6!", "d6!!", "d10!>=9", "2d6r1",
    "2d6ro<3", "5d10>7", "(2d6)>=7", "loach 4", "tarentino 6", "lynch 5", "6#3d6", "2d6 # ambush",
)  # fmt: skip


def _blocks(window: "Window", title: str) -> list[Block]:
    if title == "Dice notation":
        return [
            Grid((("Type", "Means"), *((text, in_words(text)) for text in _ROLLS))),
            Para("Text after # is a label."),
        ]
    if title == "About gmscreen":
        return [
            Heading(f"gmscreen {__version__}"),
            Para(
                "An unofficial aid for Dawn Guard and Glorantha by email. The games belong to their authors."
            ),
            Para(f"This campaign is {window.campaign.path}"),
            Para(f"Backups, preferences and the error log are in {home()}"),
            Para(
                "It uses Qt through PySide6, under the LGPL; "
                "and the Alegreya, Inter and Noto Serif fonts, under the OFL."
            ),
        ]
    menus = window.menus
    keyed = [
        (c.menu, keys, c.title.rstrip("…"))
        for c in menus.commands
        if (keys := key_words(menus.actions[c.name]))
    ]
    return [
        Heading("In a panel", 2),
        Grid(_LOCAL_KEYS),
        Heading("Anywhere", 2),
        Grid((("Menu", "Keys", "Command"), *keyed)),
    ]


class HelpSheet(Dialog):
    def __init__(self, window: "Window", title: str) -> None:
        super().__init__(window, title, 700, 260 if title.startswith("About") else 680)
        self.text = BlockView(title)
        self.text.show_blocks(_blocks(window, title))
        self.lay_out(self.text, row(1, button("Close", self.close)))
