"""Dawn Guard's part of the character sheet."""

from collections.abc import Sequence

from gmrules.dawn_guard.character import KINDS, MAX_HEALTH, REALITY, Gear
from gmrules.matching import split_list, whole_number
from gmrules.text import counted
from gmscreen.actions import health
from gmscreen.model.records import AnyCharacter
from gmscreen.ui.forms.list_editor import ListEditor
from gmscreen.ui.forms.sheet_form import SheetForm
from gmscreen.ui.widgets.buttons import button
from gmscreen.ui.widgets.inputs import LineBox
from gmscreen.ui.widgets.labels import Label
from gmscreen.ui.widgets.layout import row


def _edit_gear(gear: Gear, column: int, text: str) -> Gear:
    if column == 0:
        return Gear(text.strip())
    count = whole_number(text, "The number of syllables", 0, 99) if text.strip() else None
    return Gear(gear.name, None if count == Gear(gear.name).cost else count)


def _gear_choices(gear: Gear, column: int) -> Sequence[str] | None:
    return () if column < 2 else None


def _gear_row(gear: Gear) -> tuple[str, str, str]:
    note = "Type over it to correct" if gear.corrected is None else "Corrected by the GM"
    return gear.name, str(gear.cost), note


class DawnGuardSheetEditor:
    def __init__(self, panel: SheetForm) -> None:
        self._panel = panel
        self._binder = panel.binder

    def add_origins(self) -> None:
        self.kind = self._binder.choice("kind", "Kind", KINDS.items())
        self._panel.add(
            "Kind and role", row(self.kind, (self._binder.line("role", "Role", "Night nurse, cultist…"), 1))
        )
        self._panel.findings("kind")

    def add_sections(self) -> None:
        panel = self._panel
        binder = self._binder
        self.truth = binder.text(
            "truth", "True description", "What it really is. Players get only the metaphor."
        )
        self.reality = Label(look="heading")
        raise_it = button("Raise", lambda: self._shift_reality(1), name="Raise Reality")
        lower = button("Lower", lambda: self._shift_reality(-1), name="Lower Reality")
        self._strange = [
            panel.heading("Strange thing"),
            panel.add("Truth", self.truth),
            panel.add(
                "Reality",
                row(
                    self.reality,
                    raise_it,
                    lower,
                    (Label("Added to the damage it deals.", "muted", wrap=True), 1),
                ),
            ),
        ]
        panel.heading("Unusual equipment: a point a syllable")
        self.gear = ListEditor(
            panel,
            field="equipment",
            title="Equipment",
            columns={"Item": 0, "Syllables": 80, "": 190},
            choices=_gear_choices,
            edit=_edit_gear,
        )
        self.new_gear = LineBox("New equipment", "Type an item, and press Enter", enter=self._add_gear)
        self.price = Label(look="heading")
        self.new_gear.textChanged.connect(self._show_price)
        panel.keep_typing("new equipment", self.new_gear)
        panel.add(
            "",
            row(
                (self.new_gear, 1),
                self.price,
                button("Add", self._add_gear, name="Add the equipment"),
                self.gear.remove,
            ),
        )
        panel.add("", self.gear.grid)
        panel.add("Pockets", binder.text("pockets", "Pockets", "Ordinary things are free"))
        limits = {"budget": (0, 999), "health": (1, MAX_HEALTH), "combat": (0, 99), "defence": (0, 99)}
        self.own = {
            key: binder.number(f"own_{key}", f"Own {key}", *limit, unset="usual")
            for key, limit in limits.items()
        }
        self._npc_only = [
            panel.heading("An NPC's own values"),
            panel.add(
                "",
                row(*(part for key, box in self.own.items() for part in (Label(key.capitalize()), box)), 1),
            ),
            panel.add("", binder.check("takes_damage", "Always takes the damage in a Choice")),
        ]

    def show(self, character: AnyCharacter) -> None:
        sheet = character.sheet
        self.gear.show([_gear_row(gear) for gear in sheet.equipment])
        self.reality.setText(str(character.track(REALITY)))
        for widget in self._strange:
            self._panel.rows.show_row(widget, sheet.kind == "strange")
        has_own = any(getattr(sheet, f"own_{key}") is not None for key in self.own)
        for widget in self._npc_only:
            self._panel.rows.show_row(widget, has_own or not sheet.pc)
        self._show_price()

    def _typed(self) -> list[Gear]:
        return list(map(Gear, split_list(self.new_gear.text()[:2_000])))

    def _show_price(self) -> None:
        cost = sum(gear.cost for gear in self._typed())
        character = self._panel.desk.character
        budget = character.sheet.budget if character else None
        left = (
            f", leaving {budget - character.sheet.points - cost}" if character and budget is not None else ""
        )
        self.price.setText(counted(cost, "point") + left if cost else "")

    def _add_gear(self) -> None:
        self.gear.change(lambda items: [*items, *self._typed()])
        self.new_gear.clear()

    def _shift_reality(self, by: int) -> None:
        self._panel.run(
            lambda: health.adjust(self._panel.campaign, self._panel.desk.selected_id(), by, REALITY)
        )
