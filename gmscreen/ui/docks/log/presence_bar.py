"""Who is present: the one control that says whom rolls, fights and notes reach."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from gmrules.text import listed
from gmscreen.actions import presence
from gmscreen.model.audiences import USUAL, Addressing, names_in
from gmscreen.model.records import EVERYONE, GM_ONLY, Audience
from gmscreen.ui import theme
from gmscreen.ui.base.panel import Panel
from gmscreen.ui.theme import scaled
from gmscreen.ui.widgets.buttons import add_item, key_words, menu_button, no_mnemonic
from gmscreen.ui.widgets.labels import set_look, tip
from gmscreen.ui.widgets.layout import row


class PresenceBar(QWidget):
    def __init__(self, panel: Panel) -> None:
        super().__init__()
        self._panel = panel
        self._campaign = panel.campaign
        self.present = menu_button("", self._fill, name="Who is present (F3)")
        self.present.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.cut = panel.desk.command_button("cut", "Cut")
        self.setLayout(row((self.present, 1), self.cut))

    @property
    def _waiting(self) -> Addressing:
        """Return a pending exchange's audience if it differs from those present, or else `USUAL`."""
        pending = self._campaign.encounter.pending
        return pending.audience if pending and pending.audience != self._campaign.settings.present else USUAL

    def refresh(self) -> None:
        settings = self._campaign.settings
        is_usual = settings.present is None and settings.private is None and self._waiting is USUAL
        set_look(self.present, "quiet menu" if is_usual else "notable menu")
        self.cut.setVisible(settings.present is not None)
        words = self._words(partial(names_in, self._campaign))
        self.present.setToolTip(tip(f"{words}. F3 changes it."))
        room = self.width() - scaled(36 if settings.present is None else 84)
        metrics = QFontMetrics(theme.font(bold=not is_usual))
        if metrics.horizontalAdvance(words) > room:
            words = metrics.elidedText(self._words(self._first_names), Qt.TextElideMode.ElideRight, room)
        self.present.setText(no_mnemonic(words))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def open_menu(self) -> None:
        """Open the Present menu without blocking, as `showMenu` would until it closed."""
        menu = self.present.menu()
        menu.popup(self.present.mapToGlobal(self.present.rect().bottomLeft()))
        menu.setActiveAction(menu.actions()[0])

    def _run(self, action: Callable[..., object], *arguments: object) -> None:
        self._panel.run(partial(action, self._campaign, *arguments))

    def _fill(self, menu: QMenu) -> None:
        campaign, settings = self._campaign, self._campaign.settings
        everyone = campaign.active_players()
        here = {player.id for player in campaign.players_in(settings.present)}
        go_to = partial(self._run, presence.set_present)
        add_item(menu, "Everyone", partial(go_to, EVERYONE), ticked=settings.present is None)
        for player in everyone:
            own = listed([character.name for character in campaign.characters_of(player.id)])
            title = player.name if own == player.name else f"{player.name} ({own})"
            toggled_to = here ^ {player.id}  # to tick the last who is away brings the party together
            audience = EVERYONE if len(toggled_to) == len(everyone) else tuple(toggled_to)
            add_item(menu, title, partial(go_to, audience), ticked=player.id in here)
        menu.addSeparator()
        for place, group in enumerate(presence.other_groups(campaign)):
            add_item(
                menu,
                f"Cut to {names_in(campaign, group)}",
                partial(go_to, group),
                keys="" if place else key_words(self._panel.desk.actions["cut"]),
            )
        alone, private = menu.addMenu("A scene with one player"), menu.addMenu("Make the next act private to")
        make_private = partial(self._run, presence.make_next_act_private)
        told = set(settings.private or ())
        for player in everyone:
            add_item(alone, player.name, partial(self._run, presence.split_off, (player.id,)))
            toggled = tuple(sorted(told ^ {player.id})) or None
            add_item(private, player.name, partial(make_private, toggled), ticked=player.id in told)
        add_item(private, "The GM", partial(make_private, GM_ONLY), ticked=settings.private == GM_ONLY)
        alone.setEnabled(bool(everyone))
        if settings.private is not None:
            add_item(menu, "The next act is not private after all", partial(make_private, None))

    def _words(self, names: Callable[[Audience], str]) -> str:
        settings = self._campaign.settings
        if (waiting := self._waiting) is not USUAL:
            return "This exchange: everyone" if waiting is None else f"This exchange: only {names(waiting)}"
        if settings.private is not None:
            return f"Next act: only {names(settings.private)}"
        return "Present: everyone" if settings.present is None else f"Present: {names(settings.present)}"

    def _first_names(self, audience: Audience) -> str:
        """Return an audience's first names, or its full names if two players share a first name."""
        firsts = {player.id: player.name.partition(" ")[0] for player in self._campaign.active_players()}
        if not audience or len(set(firsts.values())) < len(firsts):
            return names_in(self._campaign, audience)
        return ", ".join(name for who, name in firsts.items() if who in audience)
