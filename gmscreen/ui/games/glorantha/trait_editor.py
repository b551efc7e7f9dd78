"""Optional virtues and flaws; chaos features and gifts, with the GM's balancing pick."""

from collections.abc import Sequence
from typing import get_args

from msgspec.structs import replace

from gmrules import UserError
from gmrules.content import Item
from gmrules.glorantha.character import GloranthanSheet, TakenTrait
from gmrules.glorantha.content import BALANCED_BY, Trait, TraitKind
from gmrules.names import exactly
from gmscreen.ui.forms.list_editor import ListEditor, NameBox
from gmscreen.ui.forms.sheet_form import SheetForm
from gmscreen.ui.forms.unsure_name import ask_meaning
from gmscreen.ui.widgets.buttons import button
from gmscreen.ui.widgets.labels import Notice
from gmscreen.ui.widgets.layout import row

_OWN_KINDS = [kind for kind in get_args(TraitKind) if kind not in BALANCED_BY.values()]
_UNPICKED = "GM to pick…"


class TraitEditor:
    def __init__(self, panel: SheetForm) -> None:
        self._campaign = panel.campaign
        panel.heading("Virtues, flaws, chaos features and gifts: up to 3")
        columns = {"Name": 124, "Kind": 62, "Points": 48, "Balanced by": 116, "Bonus": 100, "About": 0}
        self.list = ListEditor(
            panel,
            field="traits",
            title="Virtues and flaws",
            columns=columns,
            choices=self._choices,
            edit=self._edit,
        )
        self.new = NameBox("New virtue or flaw", "Pick one, or type your own, such as Sword +1", self._add)
        self._about = Notice()
        self.new.editTextChanged.connect(self._describe)
        panel.keep_typing("new trait", self.new.line)
        panel.add(
            "", row((self.new, 1), button("Add", self._add, name="Add the virtue or flaw"), self.list.remove)
        )
        panel.add("", self._about)
        panel.add("", self.list.grid)
        panel.findings("traits")

    def _balances(self, taken: TakenTrait) -> dict[str, Trait]:
        wanted = BALANCED_BY.get(taken.trait.kind)
        return {f"{t.name} ({t.cost})": t for t in self._campaign.game.content.all(Trait) if t.kind == wanted}

    def _choices(self, taken: TakenTrait, column: int) -> Sequence[str] | None:
        balances = [_UNPICKED, *self._balances(taken)] if taken.trait.kind in BALANCED_BY else None
        return ((), _OWN_KINDS, ("1", "2", "3"), balances, (), ())[column]

    def _edit(self, taken: TakenTrait, column: int, text: str) -> TakenTrait:
        if column == 3:
            return replace(taken, balance=self._balances(taken).get(text))
        if column == 4:
            return replace(taken, trait=taken.trait.with_bonuses(text))
        field = {0: "name", 1: "kind", 2: "cost", 5: "text"}[column]
        trait = replace(taken.trait, **{field: int(text) if field == "cost" else text})
        return TakenTrait(trait, taken.balance if field != "kind" else None)

    def show(self, sheet: GloranthanSheet) -> None:
        offered = (t for t in self._campaign.game.content.all(Trait) if t.kind in _OWN_KINDS)
        self.new.suggest(
            trait.name for trait in sorted(offered, key=lambda t: (_OWN_KINDS.index(t.kind), t.name))
        )
        rows = []
        for taken in sheet.traits:
            trait = taken.trait
            balance = taken.balance
            if balance:
                picked = f"{balance.name} ({balance.cost})"
            elif trait.kind in BALANCED_BY:
                picked = _UNPICKED
            else:
                picked = ""
            rows.append((trait.name, trait.kind, str(trait.cost), picked, trait.bonus_words, trait.text))
        self.list.show(rows)

    def _typed(self) -> Trait | None:
        """Return the typed trait: one of exactly that name, or a new one that spells out a bonus."""
        typed = self.new.currentText().strip()
        if isinstance(listed := exactly(self._campaign.game.content, [Trait], typed), Trait):
            return listed
        try:
            return Trait(name=typed).with_bonuses(typed) if typed else None
        except UserError:  # a name such as "Lucky" carries no bonus
            return None

    def _describe(self) -> None:
        trait = self._typed()
        self._about.say(
            f"{trait.name}: {trait.kind}, {trait.cost}. {trait.text}" if trait else "", fault=False
        )

    def _add(self) -> None:
        typed = self.new.currentText().strip()
        if trait := self._typed():
            self._take(trait)
        elif typed and (unsure := self._campaign.game.fields.unsure_name("traits", typed)):
            ask_meaning(self.new, unsure, self._take)

    def _take(self, meant: str | Item) -> None:
        trait = exactly(self._campaign.game.content, [Trait], meant) if isinstance(meant, str) else meant
        if isinstance(trait, Trait):
            self.list.change(lambda items: [*items, TakenTrait(trait)])
            self.new.empty()
