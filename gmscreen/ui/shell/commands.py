"""Every command, declared once. The menus, toolbar, palette and shortcut sheet come from this list."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence

from gmrules.games import GAMES
from gmscreen.actions import characters, encounters, handouts, health, log, rounds
from gmscreen.documents.jobs import TITLES, Job
from gmscreen.ui import theme
from gmscreen.ui.base.command import Command
from gmscreen.ui.games.registry import game_part
from gmscreen.ui.shell import layouts
from gmscreen.ui.widgets.buttons import Act

if TYPE_CHECKING:
    from gmscreen.ui.shell.window import Window

_KEYS = QKeySequence.StandardKey
_DOCK_KEYS = {
    "sheet": "Ctrl+I",
    "reference": "Ctrl+B",
    "tables": "Ctrl+Shift+T",
    "handouts": "Ctrl+Shift+H",
    "settings": "Ctrl+,",
}
_THEMES = {"system": "Follow the system's theme", "sunlight": "Sunlight theme", "darkness": "Darkness theme"}


def _file(window: "Window") -> Iterator[Command]:
    files, print_requested = window.files, window.desk.print_requested.emit
    for key, game in GAMES.items():
        keys = "Ctrl+N" * (key == window.campaign.game.id)
        yield Command(f"new-{key}", "File", f"New {game.title} campaign…", partial(files.new, key), keys)
    yield Command("open", "File", "Open a campaign…", files.open, _KEYS.Open)
    for key, game in GAMES.items():
        title = f"{game.title} example"
        yield Command(f"example-{key}", "File/Open an example", title, partial(files.example, key))
    export_log = partial(print_requested, Job("log"))
    yield Command("export-log", "File", "Export the log…", export_log, "Ctrl+E", 1, "Export log")
    yield Command("print", "File", "Print…", partial(print_requested, Job("sheets")), _KEYS.Print, 1)
    for what in ("sheets", "blank", "cards", "encounter", "screen"):
        run = partial(print_requested, Job(what))
        yield Command(f"print-{what}", "File/Print or save as PDF", f"{TITLES[what]}…", run, group=1)
    transfers: dict[str, tuple[str, Act]] = {
        "import-roster": ("Import a roster of characters…", files.import_roster),
        "import-tables": ("Import random tables…", files.import_tables),
        "import-pack": ("Import a content pack…", files.import_pack),
        "import-campaign": ("Import a whole campaign from JSON…", files.import_archive),
        "export-csv": ("Export the roster as CSV…", partial(files.export_roster, ".csv")),
        "export-json": ("Export the roster as JSON…", partial(files.export_roster, ".json")),
        "export-pack": ("Export house content as a pack…", files.export_pack),
        "export-campaign": ("Export the whole campaign as JSON…", files.export_archive),
    }
    for name, (title, transfer) in transfers.items():
        yield Command(name, f"File/{title.split()[0]}", title, transfer, group=2)
    yield Command("back-up", "File", "Back up now", files.back_up, group=3)
    yield Command("restore", "File", "Restore a backup from a file…", files.choose_backup, group=3)
    yield Command("quit", "File", "Quit", window.close, "Ctrl+Q", 4)


def _history(window: "Window") -> Iterator[Command]:
    told, campaign = window.desk.status_message.emit, window.campaign

    def undo() -> None:
        told(f"Undone: {campaign.undo()}")

    def redo() -> None:
        told(f"Redone: {campaign.redo()}")

    yield Command("undo", "Edit", "Undo", undo, _KEYS.Undo, 0, "Undo", lambda: bool(window.undo_labels[0]))
    yield Command("redo", "Edit", "Redo", redo, _KEYS.Redo, 0, "Redo", lambda: bool(window.undo_labels[1]))


def _edit(window: "Window") -> Iterator[Command]:
    desk, campaign, go = window.desk, window.campaign, _going(window)

    def duplicate() -> None:
        desk.select(characters.duplicate(campaign, desk.selection or 0).id)

    def delete() -> None:
        characters.delete(campaign, [desk.selection or 0])

    yield Command("palette", "Edit", "Find anything…", window.open_palette, "Ctrl+K", 1, "Find anything")
    yield Command("search-log", "Edit", "Search the log", go("log", "search"), _KEYS.Find, 1)
    yield Command("search-roster", "Edit", "Search the roster", go("npcs", "search"), "Ctrl+Shift+F", 1)
    yield Command("npc", "Edit", "New NPC", go("npcs"), "Ctrl+G", 2)
    yield Command("pc", "Edit", "New player character", go("npcs", "pc"), "Ctrl+Shift+G", 2)
    for command in (
        Command("duplicate", "Edit", "Duplicate the character", duplicate, "Ctrl+D", 2),
        Command("template", "Edit", "Save the character as a template", go("npcs", "template"), group=2),
        Command("delete", "Edit", "Delete the character", delete, group=2),
    ):
        yield command._replace(enabled=lambda: desk.character is not None)


def _play(window: "Window") -> Iterator[Command]:
    campaign, go = window.campaign, _going(window)
    yield Command("roll", "Play", "Roll dice", go("dice"), "Ctrl+R")
    yield Command("note", "Play", "Write a note", go("log"), "Ctrl+L")
    yield Command("scene", "Play", "Start a scene", go("log", "scene"), "Ctrl+Shift+L")
    yield Command("session", "Play", "Start a new session", partial(log.start_session, campaign))
    if campaign.game.definition.has_rests:
        yield Command("rest", "Play", "Everyone rests", partial(health.rest, campaign))


def _fight(window: "Window") -> Iterator[Command]:
    campaign, desk, go = window.campaign, window.desk, _going(window)

    def join() -> None:
        encounters.join(campaign, characters.group_of(campaign, desk.selection or 0))

    yield Command("fight", "Fight", "Go to the exchange", go("combat"), "Ctrl+J")
    yield Command("order", "Fight", "Go to the turn order", go("combat", "order"), "Ctrl+Shift+J")
    yield Command("pass", "Fight", "Pass the turn", partial(rounds.pass_turn, campaign), "Ctrl+T")
    yield Command("hurt", "Fight", "Damage or heal by hand", go("combat", "amount"), "F6")
    yield Command("amend-last", "Fight", "Amend the last entry…", go("log", "amend"), "F4")
    yield Command("forecast", "Fight", "Forecast the whole fight", go("combat", "forecast"), "F9")
    yield Command("prepare", "Fight", "Prepare a new encounter", go("combat", "prepare"), "Ctrl+Shift+N", 1)
    join_party, start = partial(encounters.join_party, campaign), partial(encounters.start, campaign)
    yield Command("party", "Fight", "Add the party", join_party, "Ctrl+Shift+P", 1)
    title = "Add the selected character or group"
    yield Command("join", "Fight", title, join, "Ctrl+Shift+A", 1, enabled=lambda: bool(desk.character))
    title = "Start the encounter, in view of players"
    yield Command("start", "Fight", title, start, "F5", 1, enabled=lambda: not campaign.encounter.shown)
    yield Command("end", "Fight", "End the fight", partial(encounters.end_fight, campaign), "Shift+F5", 1)
    for unit in campaign.game.definition.clock:
        advance = partial(encounters.advance_clock, campaign, unit)
        yield Command(f"end-{unit}", "Fight", f"End the {unit}", advance, group=2)
    yield from game_part(campaign.game.id, "commands").commands(desk)


def _players(window: "Window") -> Iterator[Command]:
    screens, campaign = window.player_windows, window.campaign
    title = "Player window"
    yield Command("players", "Players", title, screens.toggle, "F11", toolbar=title, ticked=screens.is_open)
    title = "Blank the player window"
    yield Command(
        "blank", "Players", title, screens.toggle_blank, "F12", toolbar="Blank", ticked=lambda: screens.blank
    )
    yield Command("preview", "Players", "Preview what a player sees", screens.preview, "Shift+F11")
    title, put_away = "Put the handout away", partial(handouts.show, campaign, None)
    yield Command("put-away", "Players", title, put_away, enabled=lambda: bool(campaign.settings.showing))


def _view(window: "Window") -> Iterator[Command]:
    def is_theme(name: str) -> bool:
        return theme.current.choice == name

    for number, name in enumerate(layouts.ARRANGEMENTS, 1):
        arrange = partial(window.arrange, name)
        yield Command(f"layout-{name}", "View", f"{name} layout", arrange, f"Ctrl+{number}", toolbar=name)
    yield Command("reset-layout", "View", "Reset the layout", partial(window.arrange, "Play"))
    for key, (title, _) in layouts.DOCKS.items():
        yield Command(f"show-{key}", "View", title, partial(window.bring, key), _DOCK_KEYS.get(key, ""), 1)
    for name, title in _THEMES.items():
        restyle = partial(window.restyle, name)
        yield Command(f"theme-{name}", "View", title, restyle, group=2, ticked=partial(is_theme, name))
    yield Command("zoom-in", "View", "Larger text", partial(window.zoom, 1), "Ctrl+=; Ctrl++", 3)
    yield Command("zoom-out", "View", "Smaller text", partial(window.zoom, -1), _KEYS.ZoomOut, 3)
    yield Command("zoom-reset", "View", "Normal text", partial(window.zoom, 0), "Ctrl+0", 3)


def _help(window: "Window") -> Iterator[Command]:
    for name, title, keys in (
        ("shortcuts", "Keyboard shortcuts", "F1"),
        ("notation", "Dice notation", ""),
        ("about", "About gmscreen", ""),
    ):
        yield Command(name, "Help", title, partial(window.open_help, title), keys)


def _going(window: "Window") -> Callable[..., Act]:
    """Makes an action that brings a dock forward, perhaps at some part of it."""
    return partial(partial, window.bring)


def all_commands(window: "Window") -> list[Command]:
    parts = (_file, _history, _edit, _play, _fight, _players, _view, _help)
    return [command for part in parts for command in part(window)]
