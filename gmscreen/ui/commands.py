"""Every command, declared once. Menus, the toolbar, the palette and the shortcut sheet come from this list."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtGui import QKeySequence

from gmrules.games import GAMES
from gmscreen.campaign import characters, encounters, handouts, health, log, turn_order
from gmscreen.documents.jobs import TITLES, Job
from gmscreen.ui import layouts, theme
from gmscreen.ui.game_ui import game_part

if TYPE_CHECKING:
    from gmscreen.ui.window import Window

_KEYS = QKeySequence.StandardKey
_DOCK_KEYS = {
    "sheet": "Ctrl+I",
    "reference": "Ctrl+B",
    "tables": "Ctrl+Shift+T",
    "handouts": "Ctrl+Shift+H",
    "settings": "Ctrl+,",
}


class Command(NamedTuple):
    """`menu` may name a submenu, as in "File/Print"; a `group` is parted from the next by a line."""

    name: str
    menu: str
    title: str
    run: Callable[[], object]
    keys: str | QKeySequence.StandardKey = ""
    group: int = 0
    toolbar: str = ""
    enabled: Callable[[], bool] = lambda: True
    ticked: Callable[[], bool] | None = None


def _file(window: "Window") -> list[Command]:
    files, to_print = window.files, window.desk.to_print.emit
    return [
        *(Command(f"new-{key}", "File", f"New {game.title} campaign…", partial(files.new, key), "Ctrl+N" * (key == window.campaign.game.id)) for key, game in GAMES.items()),
        Command("open", "File", "Open a campaign…", files.open, _KEYS.Open),
        *(Command(f"example-{key}", "File/Open an example", f"{game.title} example", partial(files.example, key)) for key, game in GAMES.items()),
        Command("export-log", "File", "Export the log…", lambda: to_print(Job("log")), "Ctrl+E", 1, "Export log"),
        Command("print", "File", "Print…", lambda: to_print(Job("sheets")), _KEYS.Print, 1),
        *(
            Command(f"print-{what}", "File/Print or save as PDF", f"{TITLES[what]}…", partial(to_print, Job(what)), group=1)
            for what in ("sheets", "blank", "cards", "encounter", "screen")
        ),
        Command("import-roster", "File/Import", "Import characters…", files.import_roster, group=2),
        Command("import-tables", "File/Import", "Import random tables…", files.import_tables, group=2),
        Command("import-pack", "File/Import", "Import a content pack…", files.import_pack, group=2),
        Command("import-campaign", "File/Import", "Import a whole campaign from JSON…", files.import_archive, group=2),
        Command("export-csv", "File/Export", "Export the roster as CSV…", partial(files.export_roster, ".csv"), group=2),
        Command("export-json", "File/Export", "Export the roster as JSON…", partial(files.export_roster, ".json"), group=2),
        Command("export-pack", "File/Export", "Export house content as a pack…", files.export_pack, group=2),
        Command("export-campaign", "File/Export", "Export the whole campaign as JSON…", files.export_archive, group=2),
        Command("back-up", "File", "Back up now", files.back_up, group=3),
        Command("restore", "File", "Restore a backup from a file…", files.choose_backup, group=3),
        Command("quit", "File", "Quit", window.close, "Ctrl+Q", 4),
    ]  # fmt: skip


def _edit(window: "Window") -> list[Command]:
    desk, campaign = window.desk, window.campaign

    def chosen() -> bool:
        return desk.character is not None

    def travel(back: bool) -> None:
        desk.told.emit(f"Undone: {campaign.undo()}" if back else f"Redone: {campaign.redo()}")

    return [
        Command("undo", "Edit", "Undo", partial(travel, True), _KEYS.Undo, 0, "Undo", lambda: bool(window.undo_labels[0])),
        Command("redo", "Edit", "Redo", partial(travel, False), _KEYS.Redo, 0, "Redo", lambda: bool(window.undo_labels[1])),
        Command("palette", "Edit", "Find anything…", window.open_palette, "Ctrl+K", 1, "Find anything"),
        Command("search-log", "Edit", "Search the log", partial(window.bring, "log", "search"), _KEYS.Find, 1),
        Command("search-roster", "Edit", "Search the roster", partial(window.bring, "npcs", "search"), "Ctrl+Shift+F", 1),
        Command("npc", "Edit", "New NPC", partial(window.bring, "npcs"), "Ctrl+G", 2),
        Command("pc", "Edit", "New player character", partial(window.bring, "npcs", "pc"), "Ctrl+Shift+G", 2),
        Command("duplicate", "Edit", "Duplicate the character", lambda: desk.select(characters.duplicate(campaign, desk.selection or 0).id), "Ctrl+D", 2, enabled=chosen),
        Command("template", "Edit", "Save the character as a template", partial(window.bring, "npcs", "template"), "", 2, enabled=chosen),
        Command("delete", "Edit", "Delete the character", lambda: characters.delete(campaign, [desk.selection or 0]), "", 2, enabled=chosen),
    ]  # fmt: skip


def _play(window: "Window") -> list[Command]:
    campaign, desk = window.campaign, window.desk
    own: list[Command] = game_part(campaign.game.id, "exchange").commands(desk)

    def join() -> None:
        encounters.join(campaign, characters.group_of(campaign, desk.selection or 0))

    return [
        Command("roll", "Play", "Roll dice", partial(window.bring, "dice"), "Ctrl+R"),
        Command("note", "Play", "Write a note", partial(window.bring, "log"), "Ctrl+L"),
        Command("scene", "Play", "Start a scene", partial(window.bring, "log", "scene"), "Ctrl+Shift+L"),
        Command("session", "Play", "Start a new session", lambda: log.start_session(campaign)),
        Command("rest", "Play", "Everyone rests", lambda: health.rest(campaign), enabled=lambda: campaign.game.has_rests),
        Command("fight", "Fight", "Go to the exchange", partial(window.bring, "combat"), "Ctrl+J"),
        Command("order", "Fight", "Go to the turn order", partial(window.bring, "combat", "order"), "Ctrl+Shift+J"),
        Command("pass", "Fight", "Pass the turn", lambda: turn_order.pass_turn(campaign), "Ctrl+T"),
        Command("hurt", "Fight", "Damage or heal by hand", partial(window.bring, "combat", "amount"), "F6"),
        Command("amend-last", "Fight", "Amend the last entry…", partial(window.bring, "log", "amend"), "F4"),
        Command("forecast", "Fight", "Forecast the whole fight", partial(window.bring, "combat", "forecast"), "F9"),
        Command("prepare", "Fight", "Prepare a new encounter", partial(window.bring, "combat", "prepare"), "Ctrl+Shift+N", 1),
        Command("party", "Fight", "Add the party", lambda: encounters.join_party(campaign), "Ctrl+Shift+P", 1),
        Command("join", "Fight", "Add the selected character or group", join, "Ctrl+Shift+A", 1, enabled=lambda: bool(desk.character)),
        Command("start", "Fight", "Start the encounter, in view of players", lambda: encounters.start(campaign), "F5", 1, enabled=lambda: not campaign.encounter.shown),
        Command("end", "Fight", "End the fight", lambda: encounters.end_fight(campaign), "Shift+F5", 1),
        *(Command(f"end-{unit}", "Fight", f"End the {unit}", partial(encounters.advance_clock, campaign, unit), group=2) for unit in campaign.game.clock),
        *own,
    ]  # fmt: skip


def _players(window: "Window") -> list[Command]:
    screens, campaign = window.screens, window.campaign
    return [
        Command("players", "Players", "Player window", screens.toggle, "F11", 0, "Player window", ticked=screens.is_open),
        Command("blank", "Players", "Blank the player window", screens.toggle_blank, "F12", 0, "Blank", ticked=lambda: screens.blank),
        Command("preview", "Players", "Preview what a player sees", screens.preview, "Shift+F11"),
        Command("put-away", "Players", "Put the handout away", lambda: handouts.show(campaign, None), enabled=lambda: bool(campaign.settings.showing)),
    ]  # fmt: skip


def _view(window: "Window") -> list[Command]:
    def is_theme(name: str) -> bool:
        return theme.current.choice == name

    themes = {
        "system": "Follow the system's theme",
        "sunlight": "Sunlight theme",
        "darkness": "Darkness theme",
    }
    return [
        *(Command(f"layout-{name}", "View", f"{name} layout", partial(window.arrange, name), f"Ctrl+{n}", 0, name) for n, name in enumerate(layouts.ARRANGEMENTS, 1)),
        Command("reset-layout", "View", "Reset the layout", partial(window.arrange, "Play")),
        *(Command(f"show-{key}", "View", title, partial(window.bring, key), _DOCK_KEYS.get(key, ""), 1) for key, (title, _) in layouts.DOCKS.items()),
        *(Command(f"theme-{name}", "View", title, partial(window.restyle, name), "", 2, ticked=partial(is_theme, name)) for name, title in themes.items()),
        Command("zoom-in", "View", "Larger text", partial(window.zoom, 1), "Ctrl+=; Ctrl++", 3),
        Command("zoom-out", "View", "Smaller text", partial(window.zoom, -1), _KEYS.ZoomOut, 3),
        Command("zoom-reset", "View", "Normal text", partial(window.zoom, 0), "Ctrl+0", 3),
        Command("shortcuts", "Help", "Keyboard shortcuts", partial(window.open_help, "Keyboard shortcuts"), "F1"),
        Command("notation", "Help", "Dice notation", partial(window.open_help, "Dice notation")),
        Command("about", "Help", "About gmscreen", partial(window.open_help, "About gmscreen")),
    ]  # fmt: skip


def all_commands(window: "Window") -> list[Command]:
    return [command for part in (_file, _edit, _play, _players, _view) for command in part(window)]
