"""Every command, declared once. The menus, toolbar, palette and shortcut sheet come from this list."""

import sys
from collections.abc import Iterator
from enum import StrEnum
from functools import partial
from typing import Protocol

from PySide6.QtGui import QKeySequence

from gmrules.games import GAMES
from gmscreen.actions import characters, encounters, handouts, health, log, presence, rounds
from gmscreen.actions.new_campaign import OWN_GAME, RULES_FREE, SHIPPED
from gmscreen.documents.jobs import TITLES, Job
from gmscreen.model.book import calendars
from gmscreen.model.campaign import Campaign
from gmscreen.ui import theme
from gmscreen.ui.base.command import Command
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.base.requests import (
    BookRequest,
    CombatRequest,
    DockKey,
    LogRequest,
    NpcsRequest,
    PanelRequest,
    SheetRequest,
    TurnsRequest,
)
from gmscreen.ui.games.registry import widgets_for
from gmscreen.ui.player_window.controller import PlayerWindowController
from gmscreen.ui.shell import layouts
from gmscreen.ui.shell.dock_places import DockPlaces
from gmscreen.ui.shell.dock_registry import DOCKS
from gmscreen.ui.shell.file_commands import FileCommands
from gmscreen.ui.widgets.buttons import Act

_KEYS = QKeySequence.StandardKey
_THEMES = {"system": "Follow the system's theme", "sunlight": "Sunlight theme", "darkness": "Darkness theme"}


class HelpTopic(StrEnum):
    """The sheets of the Help menu, by their titles."""

    SHORTCUTS = "Keyboard shortcuts"
    NOTATION = "Dice notation"
    ABOUT = "About gmscreen"


class CommandHost(Protocol):
    """As much of the main window as the commands use."""

    campaign: Campaign
    desk: Desk
    dock_places: DockPlaces
    files: FileCommands
    player_windows: PlayerWindowController

    def close(self) -> bool: ...
    def arrange(self, name: str) -> None: ...
    def restyle(self, choice: str) -> None: ...
    def zoom(self, step: int) -> None: ...
    def open_palette(self) -> None: ...
    def open_date(self) -> None: ...
    def open_rulebook(self) -> None: ...
    def open_help(self, topic: HelpTopic) -> None: ...


def _digit_keys(digit: int) -> str:
    """On an AZERTY keyboard a digit needs Shift, so what its key types without Shift serves too."""
    unshifted = "À&É\"'("[digit]
    return f"Ctrl+{digit}; Ctrl+{unshifted}"


def _going_to(desk: Desk, request: PanelRequest) -> Act:
    return partial(desk.request_panel, request)


def _file(window: CommandHost) -> Iterator[Command]:
    files = window.files
    print_requested = window.desk.print_requested.emit
    playable = {key: game.title for key, game in GAMES.items()} | SHIPPED
    titles = {key: f"New {title} campaign…" for key, title in playable.items()}
    titles |= {RULES_FREE: "New rules-free campaign…", OWN_GAME: "New campaign of my own game…"}
    for key, title in titles.items():
        keys = "Ctrl+N" if key == window.campaign.settings.game else ""
        yield Command(f"new-{key}", "File/New", title, partial(files.new, key), keys=keys)
    yield Command("new-from-file", "File/New", "New campaign from a rulebook file…", files.new_from_rulebook)
    yield Command("open", "File", "Open a campaign…", files.open, keys=_KEYS.Open)
    for key, title in playable.items():
        yield Command(
            f"example-{key}", "File/Open an example", f"{title} example", partial(files.example, key)
        )
    export_log = partial(print_requested, Job("log"))
    yield Command("export-log", "File", "Export the log…", export_log, keys="Ctrl+E", group=1)
    yield Command(
        "print", "File", "Print…", partial(print_requested, Job("sheets")), keys=_KEYS.Print, group=1
    )
    for what in ("sheets", "blank", "form", "cards", "encounter", "screen", "prep", "book"):
        run = partial(print_requested, Job(what))
        yield Command(f"print-{what}", "File/Print or save as PDF", f"{TITLES[what]}…", run, group=1)
    recap = partial(print_requested, Job("previously", "players"))
    yield Command("print-previously", "File/Print or save as PDF", "Previously, for players…", recap, group=1)
    transfers: dict[str, tuple[str, Act]] = {
        "import-roster": ("Import a roster of characters…", files.import_roster),
        "import-tables": ("Import random tables…", files.import_tables),
        "import-book": ("Import a folder of Markdown as pages…", files.import_book),
        "import-mail": ("Import players' mail as orders…", files.import_mail),
        "import-pack": ("Import a content pack…", files.import_pack),
        "import-campaign": ("Import a whole campaign from JSON…", files.import_archive),
        "export-csv": ("Export the roster as CSV…", partial(files.export_roster, ".csv")),
        "export-json": ("Export the roster as JSON…", partial(files.export_roster, ".json")),
        "export-book": ("Export the book as a folder of Markdown…", files.export_book),
        "export-pack": ("Export house content as a pack…", files.export_pack),
        "export-campaign": ("Export the whole campaign as JSON…", files.export_archive),
    }
    for name, (title, transfer) in transfers.items():
        yield Command(name, f"File/{title.split()[0]}", title, transfer, group=2)
    yield Command("back-up", "File", "Back up now", files.back_up, group=3)
    yield Command("restore", "File", "Restore a backup from a file…", files.choose_backup, group=3)
    yield Command("quit", "File", "Quit", window.close, keys="Ctrl+Q", group=4)


def _history(window: CommandHost) -> Iterator[Command]:
    desk = window.desk

    def undo() -> None:
        desk.status_message.emit(f"Undone: {desk.campaign.undo()}")

    def redo() -> None:
        desk.status_message.emit(f"Redone: {desk.campaign.redo()}")

    yield Command(
        "undo", "Edit", "Undo", undo, keys=_KEYS.Undo, icon="undo", enabled=lambda: bool(desk.undo_label)
    )
    yield Command(
        "redo", "Edit", "Redo", redo, keys=_KEYS.Redo, icon="redo", enabled=lambda: bool(desk.redo_label)
    )


def _edit(window: CommandHost) -> Iterator[Command]:
    desk = window.desk
    campaign = window.campaign
    go = partial(_going_to, window.desk)

    def duplicate() -> None:
        desk.select(characters.duplicate(campaign, desk.selected_id()).id)

    def delete() -> None:
        characters.delete(campaign, [desk.selected_id()])

    yield Command(
        "palette",
        "Edit",
        "Find anything…",
        window.open_palette,
        keys="Ctrl+K",
        group=1,
        icon="search",
    )
    yield Command("search-log", "Edit", "Search the log", go(LogRequest.SEARCH), keys=_KEYS.Find, group=1)
    yield Command(
        "search-roster", "Edit", "Search the roster", go(NpcsRequest.SEARCH), keys="Ctrl+Shift+F", group=1
    )
    yield Command("npc", "Edit", "New NPC", go(DockKey.NPCS), keys="Ctrl+G", group=2)
    yield Command(
        "pc",
        "Edit",
        "New player character",
        go(SheetRequest.NEW_PLAYER_CHARACTER),
        keys="Ctrl+Shift+G",
        group=2,
    )
    if campaign.settings.rulebook:
        yield Command("rulebook", "Edit", "The rulebook…", window.open_rulebook, group=2)
    title = "Paste a character that a player wrote…"
    yield Command(
        "paste-character", "Edit", title, window.files.paste_character, keys="Ctrl+Shift+V", group=2
    )
    for command in (
        Command("duplicate", "Edit", "Duplicate the character", duplicate, keys="Ctrl+D", group=2),
        Command(
            "template", "Edit", "Save the character as a template", go(NpcsRequest.SAVE_TEMPLATE), group=2
        ),
        Command("delete", "Edit", "Delete the character", delete, group=2),
    ):
        yield command._replace(enabled=lambda: desk.character is not None)


def _play(window: CommandHost) -> Iterator[Command]:
    campaign = window.campaign
    go = partial(_going_to, window.desk)

    def start_session() -> None:
        log.start_session(campaign)
        window.desk.request_panel(BookRequest.STANDING)

    yield Command("roll", "Play", "Roll dice", go(DockKey.DICE), keys="Ctrl+R")
    yield Command("note", "Play", "Write a note", go(DockKey.LOG), keys="Ctrl+L")
    yield Command("scene", "Play", "Start a scene", go(LogRequest.NEW_SCENE), keys="Ctrl+Shift+L")
    yield Command("session", "Play", "Start a new session", start_session)
    yield Command("whole-log", "Play", "Open the whole log", go(LogRequest.BROWSE), keys="Ctrl+Shift+O")
    yield Command("present", "Play", "Who is present…", go(LogRequest.PRESENCE), keys="F3")
    yield Command("cut", "Play", "Cut to the others", partial(presence.cut_away, campaign), keys="Shift+F3")
    if campaign.game.definition.has_rests:
        yield Command("rest", "Play", "Everyone rests", partial(health.rest, campaign))


def _book(window: CommandHost) -> Iterator[Command]:
    go = partial(_going_to, window.desk)

    def next_day() -> None:
        from gmscreen.actions.book import dates  # it brings the Markdown parser with it

        come = [f"Due: {page.title}" for page in dates.set_date(window.campaign, "+1")]
        window.desk.status_message.emit(" · ".join((calendars.in_words(window.campaign.settings), *come)))

    yield Command("new-page", "Book", "New page", go(BookRequest.NEW_PAGE), keys="Ctrl+Shift+E")
    yield Command("standing", "Book", "Where things stand", go(BookRequest.STANDING))
    yield Command("knowledge", "Book", "Who knows what", go(BookRequest.KNOWLEDGE))
    yield Command(
        "run-scene", "Book", "Start the prepared scene", go(BookRequest.START_SCENE), keys="Ctrl+F5", group=1
    )
    yield Command(
        "read-out",
        "Book",
        "Read out the next passage",
        go(BookRequest.READ_OUT),
        keys="Ctrl+Shift+R",
        group=1,
    )
    yield Command("clue", "Book", "Give a clue…", go(BookRequest.GIVE_CLUE), keys="Ctrl+Shift+C", group=1)
    yield Command("next-day", "Book", "Advance the date by a day", next_day, keys="Ctrl+Shift+D", group=2)
    yield Command("date", "Book", "Set the date or the calendar…", window.open_date, group=2)


def _fight(window: CommandHost) -> Iterator[Command]:
    campaign = window.campaign
    desk = window.desk
    go = partial(_going_to, window.desk)

    def has_unit(unit: str) -> bool:
        return unit in campaign.game.definition.clock  # a rulebook's may change

    def join() -> None:
        encounters.join(campaign, characters.group_of(campaign, desk.selected_id()))

    yield Command("fight", "Fight", "Go to the exchange", go(DockKey.COMBAT), keys="Ctrl+J")
    yield Command("order", "Fight", "Go to the turn order", go(CombatRequest.TURN_ORDER), keys="Ctrl+Shift+J")
    yield Command("pass", "Fight", "Pass the turn", partial(rounds.pass_turn, campaign), keys="Ctrl+T")
    yield Command("hurt", "Fight", "Hurt, heal or add a condition", go(CombatRequest.DAMAGE), keys="F6")
    title = "The stat block follows the turn"
    yield Command("follow", "Fight", title, desk.toggle_following, ticked=lambda: desk.follows_turn)
    yield Command("amend-last", "Fight", "Amend the last entry…", go(LogRequest.AMEND_LAST), keys="F4")
    yield Command("forecast", "Fight", "Forecast the whole fight", go(CombatRequest.FORECAST), keys="F9")
    yield Command(
        "prepare", "Fight", "Prepare a new encounter", go(CombatRequest.PREPARE), keys="Ctrl+Shift+N", group=1
    )
    join_party = partial(encounters.join_party, campaign)
    start = go(CombatRequest.START)
    yield Command("party", "Fight", "Add the party", join_party, keys="Ctrl+Shift+P", group=1)
    title = "Add the selected character or group"
    yield Command(
        "join", "Fight", title, join, keys="Ctrl+Shift+A", group=1, enabled=lambda: bool(desk.character)
    )
    title = "Start the encounter, in view of players"
    yield Command(
        "start", "Fight", title, start, keys="F5", group=1, enabled=lambda: not campaign.encounter.shown
    )
    yield Command(
        "end", "Fight", "End the fight", partial(encounters.end_fight, campaign), keys="Shift+F5", group=1
    )
    for unit in campaign.game.definition.clock:
        advance = partial(encounters.advance_clock, campaign, unit)
        yield Command(
            f"end-{unit}", "Fight", f"End the {unit}", advance, group=2, enabled=partial(has_unit, unit)
        )
    yield from widgets_for(campaign.game).commands(desk)


def _players(window: CommandHost) -> Iterator[Command]:
    screens = window.player_windows
    campaign = window.campaign
    # macOS keeps F11, with or without Shift, for showing the desktop.
    table_key, preview_key = ("Ctrl+Y", "Ctrl+Shift+Y") if sys.platform == "darwin" else ("F11", "Shift+F11")
    title = "Player window"
    yield Command(
        "players", "Players", title, screens.toggle, keys=table_key, icon="screen", ticked=screens.is_open
    )
    title = "Blank the player window"
    yield Command(
        "blank",
        "Players",
        title,
        screens.toggle_blank,
        keys="F12",
        icon="blank",
        ticked=lambda: screens.blank,
    )
    yield Command("preview", "Players", "View as a player", screens.preview, keys=preview_key)
    go = partial(_going_to, window.desk)
    yield Command("paste-reply", "Players", "Paste a reply as orders", go(TurnsRequest.PASTE_REPLY), group=1)
    yield Command(
        "letters", "Players", "Write the letters…", go(TurnsRequest.LETTERS), keys="Ctrl+Shift+M", group=1
    )
    title = "Put the handout away"
    put_away = partial(handouts.show, campaign, None)
    yield Command(
        "put-away", "Players", title, put_away, group=2, enabled=lambda: bool(campaign.settings.showing)
    )


def _view(window: CommandHost) -> Iterator[Command]:
    def is_theme(name: str) -> bool:
        return theme.current.choice == name

    for number, name in enumerate(layouts.ARRANGEMENTS, 1):
        arrange = partial(window.arrange, name)
        yield Command(f"layout-{name}", "View", f"{name} layout", arrange, keys=_digit_keys(number))
    yield Command("reset-layout", "View", "Reset the layout", partial(window.arrange, "Play"))
    in_use = window.dock_places.in_use
    yield Command("float-dock", "View", "Float or dock this panel", lambda: in_use().toggle_floating())
    yield Command("close-dock", "View", "Close this panel", lambda: in_use().close())
    for key, dock in DOCKS.items():
        go = _going_to(window.desk, key)
        yield Command(f"show-{key}", "View/Go to a panel", dock.title, go, keys=dock.keys, group=1)
    for name, title in _THEMES.items():
        restyle = partial(window.restyle, name)
        yield Command(f"theme-{name}", "View", title, restyle, group=2, ticked=partial(is_theme, name))
    yield Command("zoom-in", "View", "Larger text", partial(window.zoom, 1), keys="Ctrl+=; Ctrl++", group=3)
    yield Command("zoom-out", "View", "Smaller text", partial(window.zoom, -1), keys=_KEYS.ZoomOut, group=3)
    yield Command("zoom-reset", "View", "Normal text", partial(window.zoom, 0), keys=_digit_keys(0), group=3)


def _help(window: CommandHost) -> Iterator[Command]:
    for topic in HelpTopic:
        keys = "F1" if topic is HelpTopic.SHORTCUTS else ""
        yield Command(topic.name.lower(), "Help", topic.value, partial(window.open_help, topic), keys=keys)


def all_commands(window: CommandHost) -> list[Command]:
    parts = (_file, _history, _edit, _play, _book, _fight, _players, _view, _help)
    return [command for part in parts for command in part(window)]
