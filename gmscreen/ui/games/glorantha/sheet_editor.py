"""Glorantha's part of the character sheet: origins, skills, offices and life."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from gmrules.content import Item
from gmrules.glorantha import constants, skills
from gmrules.glorantha.character import GloranthanSheet, KnownSkill
from gmrules.glorantha.content import Cult, Profession, Race, Skill
from gmrules.matching import split_list
from gmscreen.model.records import AnyCharacter
from gmscreen.ui.forms.list_editor import ListEditor, NameBox
from gmscreen.ui.forms.sheet_form import SheetForm
from gmscreen.ui.forms.unsure_name import ask_meaning
from gmscreen.ui.games.glorantha.spell_editor import SpellEditor
from gmscreen.ui.games.glorantha.trait_editor import TraitEditor
from gmscreen.ui.theme import scaled
from gmscreen.ui.widgets.buttons import button
from gmscreen.ui.widgets.inputs import Choice
from gmscreen.ui.widgets.labels import Label
from gmscreen.ui.widgets.layout import row

_USES = {"weapon": True, "other": False}
_SKILL_CHOICES = {
    1: tuple(constants.TIER_DROP),
    2: tuple(map(str.capitalize, constants.RACIAL_STATS)),
    3: tuple(_USES),
}


def _skill_choices(skill: KnownSkill, column: int) -> Sequence[str] | None:
    return _SKILL_CHOICES.get(column)


def _edit_skill(skill: KnownSkill, column: int, text: str) -> KnownSkill:
    return replace(skill, **{("tier", "stat", "combat")[column - 1]: _USES.get(text, text.lower())})


class GloranthaSheetEditor:
    def __init__(self, panel: SheetForm) -> None:
        self._panel = panel
        self._binder = panel.binder
        self._campaign = panel.campaign

    def add_origins(self) -> None:
        panel = self._panel
        self.race: Choice[str | None] = Choice(
            "Race", picked=lambda: self._copy("race", Race, self.race), letters=14
        )
        self.cult: Choice[str | None] = Choice(
            "Cult", picked=lambda: self._copy("cult", Cult, self.cult), letters=14
        )
        self.role = NameBox("Profession", "Profession")
        self.role.editTextChanged.connect(self._role_typed)
        self._origins = Label(look="muted", wrap=True)
        panel.add("Race", row((self.race, 1), (self.role, 1), self._binder.check("spirit", "Spirit")))
        self._first_rows = panel.rows
        self._mortal_rows = [panel.add("Cult", row((self.cult, 1), 1)), panel.add("", self._origins)]
        panel.findings("race", "cult")

    def add_sections(self) -> None:
        panel = self._panel
        first = len(panel.rows.fields)
        self._add_life_rows()
        self._mortal_rows += panel.rows.fields[first:]
        self._mortal_pages = []
        parts = {
            "Skills": self._add_skill_rows,
            "Virtues and flaws": self._add_trait_rows,
            "Magic": self._add_magic_rows,
        }
        for title, add_rows in parts.items():
            self._mortal_pages.append(panel.page(title))
            add_rows()
        self._was_spirit = False

    def _add_skill_rows(self) -> None:
        """Add the skills list, with the box that adds to it above, so the box stays put as the list grows."""
        panel = self._panel
        columns = {"Skill": 0, "Tier": 96, "Stat": 56, "Use": 76, "Level": 170}
        self.skills = ListEditor(
            panel, field="skills", title="Skills", columns=columns, choices=_skill_choices, edit=_edit_skill
        )
        self.new_skill = NameBox("New skill", "Pick or type a skill", self._add_skills)
        self.tier = Choice[constants.Tier | None](
            "Tier", [(None, "next free tier"), *((tier, tier) for tier in constants.TIER_DROP)], letters=10
        )
        panel.keep_typing("new skill", self.new_skill.line)
        panel.add(
            "",
            row(
                (self.new_skill, 1),
                self.tier,
                button("Add", self._add_skills, name="Add the skill"),
                self.skills.remove,
            ),
        )
        panel.add("", self.skills.grid)
        panel.findings("skills")

    def _add_trait_rows(self) -> None:
        self.traits = TraitEditor(self._panel)

    def _add_magic_rows(self) -> None:
        panel, binder = self._panel, self._binder
        self.spells = SpellEditor(panel)
        panel.heading("Offices")
        self.priest = binder.check("priest", "Test passed")
        self.lord = binder.check("lord", "Test passed")
        self.lacks = {office: Label(look="muted", wrap=True) for office in ("priest", "lord")}
        for office, box in (("priest", self.priest), ("lord", self.lord)):
            box.setMinimumHeight(scaled(26))
            box.setAccessibleName(f"Rune{office}'s test passed")
            panel.add(f"Rune{office}", row(box, (self.lacks[office], 1)))
        panel.findings("priest", "lord")

    def _add_life_rows(self) -> None:
        panel, binder = self._panel, self._binder
        panel.heading("Life")
        self._least_age = Label(look="muted", wrap=True)
        panel.add("Age", row(binder.number("age", "Age", least=0, most=9_999), (self._least_age, 1)))
        panel.add("History", binder.text("history", "Life history", lines=12))
        panel.findings("age", "history")

    def show(self, character: AnyCharacter) -> None:
        sheet: GloranthanSheet = character.sheet
        content = self._campaign.game.content
        for choice, kind, own in ((self.race, Race, sheet.race), (self.cult, Cult, sheet.cult)):
            # A character's own copy stays on offer even when the content no longer has it.
            listed = ({own.id: own.name} if own else {}) | {item.id: item.name for item in content.all(kind)}
            choice.offer([(None, f"No {kind.noun}"), *sorted(listed.items(), key=lambda pair: pair[1])])
            choice.choose(own.id if own else None)
        self.role.blockSignals(True)
        self.role.suggest(sorted(profession.name for profession in content.all(Profession)))
        self.role.line.show_text(sheet.role)
        self.role.blockSignals(False)
        if sheet.spirit != self._was_spirit:
            self._was_spirit = sheet.spirit
            for part in self._mortal_rows:
                self._first_rows.show_row(part, not sheet.spirit)
            for page in self._mortal_pages:
                self._panel.pages.setTabVisible(page, not sheet.spirit)
        self._origins.setText(self._about(sheet))
        self.new_skill.suggest(sorted(skill.name for skill in content.all(Skill)))
        self.skills.show(
            [
                (
                    s.name,
                    s.tier or "",
                    s.stat.capitalize(),
                    "weapon" if s.combat else "other",
                    skills.level_words(sheet, s),
                )
                for s in sheet.skills
            ]
        )
        for office, lacks in (("priest", skills.priest_lacks(sheet)), ("lord", skills.lord_lacks(sheet))):
            missing = lacks if getattr(sheet, office) else [*lacks, "the test"]
            self.lacks[office].setText(f"Still needs {', '.join(missing)}." if missing else "Qualifies.")
        self._least_age.setText(f"A player character of this Rank starts at {sheet.minimum_age} or older.")
        self.traits.show(sheet)
        self.spells.show(character)

    @staticmethod
    def _about(sheet: GloranthanSheet) -> str:
        parts = [f"Status: {sheet.status}."]
        if race := sheet.race:
            parts.append(
                "Ranges: "
                + ", ".join(f"{stat.capitalize()} {race.range_words(stat)}" for stat in race.ranges)
                + "."
            )
            if race.trait_words:
                parts.append(f"Compulsory: {race.trait_words}.")
        return " ".join(parts)

    def _copy(self, field: str, kind: type[Item], choice: Choice[str | None]) -> None:
        item = self._campaign.game.content.by_id(kind, choice.value) if choice.value else None
        if item or choice.value is None:
            self._binder.set(field, item, field.capitalize())

    def _role_typed(self, text: str) -> None:
        self._binder.set("role", text, "Profession", typing=True)

    def _add_skills(self) -> None:
        self._add_each(list(split_list(self.new_skill.currentText())))

    def _add_each(self, names: list[str]) -> None:
        """Add skills to the sheet, but only once the GM has said what every unknown name means."""
        game, tier = self._campaign.game, self.tier.value
        for place, name in enumerate(names):
            if not skills.with_stat(name) and (unsure := game.fields.unsure_name("primary", name)):
                ask_meaning(self.new_skill, unsure, partial(self._skill_meant, names, place))
                return

        def add(sheet: GloranthanSheet) -> GloranthanSheet:
            for name in names:
                sheet = skills.with_tier(
                    sheet, skills.learn_typed(game.content, name, tier or skills.free_tier(sheet))
                )
            return sheet

        self._binder.commit(add, "Skills", typing=False)
        self.new_skill.empty()

    def _skill_meant(self, names: list[str], place: int, meant: str | Item) -> None:
        name = f"{meant.name} ({meant.stat})" if isinstance(meant, Skill) else str(meant)
        self._add_each([*names[:place], name, *names[place + 1 :]])
