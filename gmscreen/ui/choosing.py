"""Asking for a file, and for an audience."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QMenu, QPushButton, QWidget

from gmscreen import preferences
from gmscreen.model.campaign import Campaign
from gmscreen.model.records import EVERYONE, GM_ONLY, Audience
from gmscreen.paths import SUFFIX, home
from gmscreen.ui.widgets.buttons import add_item, filled_menu, no_mnemonic
from gmscreen.visibility.narration import audience_words

CAMPAIGNS = f"Campaigns (*{SUFFIX});;All files (*)"
PICTURES = "Pictures (*.png *.jpg *.jpeg *.gif *.webp *.bmp)"


class _Last:
    folder: Path | None = None


def _folder() -> Path:
    documents = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
    recent = (Path(name).parent for name in preferences.load().recent)
    beside = next((folder for folder in recent if not folder.is_relative_to(home().resolve())), documents)
    return _Last.folder or next(
        folder for folder in (beside, documents, Path.home(), Path()) if folder.is_dir()
    )


def file_to_open(parent: QWidget, title: str, kinds: str, folder: Path | None = None) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, title, str(folder or _folder()), kinds)
    if name and not folder:
        _Last.folder = Path(name).parent
    return Path(name) if name else None


def file_to_save(parent: QWidget, title: str, suggestion: str, replace: bool = True) -> Path | None:
    """Adds the extension if it was left off. Without `replace`, the caller refuses an existing file."""
    suffix = Path(suggestion).suffix
    options = QFileDialog.Option(0) if replace else QFileDialog.Option.DontConfirmOverwrite
    name, _ = QFileDialog.getSaveFileName(
        parent, title, str(_folder() / suggestion), f"*{suffix}", options=options
    )
    if not name:
        return None
    _Last.folder = Path(name).parent
    if name.lower().endswith(suffix):
        return Path(name)
    # The dialog asked about replacing the name as typed, not this one.
    return (
        file_to_save(parent, title, Path(name).name + suffix)
        if replace and Path(name + suffix).exists()
        else Path(name + suffix)
    )


class AudienceButton(QPushButton):
    """Everyone, the GM alone, or any of the players."""

    def __init__(
        self, campaign: Campaign, picked: Callable[[], object] | None = None, audience: Audience = EVERYONE
    ) -> None:
        super().__init__(autoDefault=True)
        self.setProperty("look", "menu")
        self.setAccessibleName("Who may see it")
        self.setToolTip("Who may see it")
        self._campaign, self._picked = campaign, picked
        self.setMenu(filled_menu(self, self._fill))
        self.show_audience(audience)

    def show_audience(self, audience: Audience) -> None:
        self.audience = audience
        self.setText(no_mnemonic(audience_words(self._campaign, audience), 18))

    def _pick(self, audience: Audience) -> None:
        self.show_audience(audience)
        if self._picked:
            self._picked()

    def _fill(self, menu: QMenu) -> None:
        add_item(menu, "Everyone", lambda: self._pick(EVERYONE), self.audience is None)
        add_item(menu, "GM only", lambda: self._pick(GM_ONLY), self.audience == GM_ONLY)
        menu.addSeparator()
        chosen = set(self.audience or ())
        for player in self._campaign.active_players():
            add_item(
                menu,
                player.name,
                partial(self._pick, tuple(sorted(chosen ^ {player.id}))),
                player.id in chosen,
            )
