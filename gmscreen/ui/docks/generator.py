"""The generator: choose as much or as little as you like, lock and reroll, or ask for an opponent."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QGridLayout, QMenu

from gmrules.character import Sheet
from gmrules.dice import SeededDice, roll
from gmrules.generation import Request
from gmrules.matching import whole_number
from gmrules.npc_orders import Order, check_count
from gmrules.text import first_few
from gmscreen.actions import characters
from gmscreen.actions.characters import Newcomer
from gmscreen.model.changes import Changed
from gmscreen.ui.base import background_jobs
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.base.panel import Panel
from gmscreen.ui.base.worker import Worker
from gmscreen.ui.widgets.buttons import add_item, button, check, menu_button
from gmscreen.ui.widgets.inputs import Choice, LineBox, NumberBox, named
from gmscreen.ui.widgets.labels import Label, Notice
from gmscreen.ui.widgets.layout import form, row

_TITLES = {"role": "Profession or role", "want": "Wants", "traits": "Virtues and flaws"}
_LOCKS_ACROSS = 4


def _title(field: str) -> str:
    return _TITLES.get(field, field.capitalize())


class Generator(Panel):
    follows = Changed.ROSTER | Changed.TEMPLATES | Changed.RULES | Changed.SELECTION

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        game = self.campaign.game
        self.choices = {field: Choice[str](_title(field)) for field in game.generator.choices()}
        self.count = LineBox("How many", "1, or dice such as 1d4+2", enter=self._generate)
        self.group = LineBox("Name", "Invented if empty; numbered if many", enter=self._generate)
        self.seed = LineBox("Seed", "A number, to repeat a result", enter=self._generate)
        self.pc = check("Legal player characters")
        self.template = Choice[str]("Template")
        self.generate = button("Generate", self._generate, look="primary")
        self.locks = {
            field: check(_title(field).split(" or ")[-1].capitalize()) for field in game.generator.locks()
        }
        locks = QGridLayout()
        for index, box in enumerate(self.locks.values()):
            locks.addWidget(box, *divmod(index, _LOCKS_ACROSS))
        self.reroll = button("Reroll the rest", self._reroll)
        self.wanted = NumberBox("Chance to win, in percent", least=1, most=99, value=60)
        self.find_opponent = button("Make an opponent", self._opponent)
        self._rerolling = Label(look="heading", wrap=True)
        self._beats = Label(wrap=True)
        self.reached = Notice()
        self.worker = Worker(self)
        left = form(*((_title(field), choice) for field, choice in self.choices.items()))
        right = form(
            ("How many", self.count),
            ("Name", self.group),
            ("Seed", self.seed),
            (
                "Template",
                row(
                    (self.template, 1), menu_button("Delete", self._fill_templates, name="Delete a template")
                ),
            ),
        )
        self.lay_out(
            Label("Make characters", "heading"),
            row((left, 1), (right, 1)),
            row(self.generate, self.pc, 1),
            self.notice,
            Label(),
            self._rerolling,
            Label("Tick what should stay. The choices above apply to the rest.", "muted"),
            locks,
            row(self.reroll, 1),
            Label(),
            Label("An opponent to measure", "heading"),
            self._beats,
            row(self.wanted, Label("% of the time"), self.find_opponent, 1),
            self.reached,
            1,
        )
        self.first_focus = next(iter(self.choices.values()), self.first_focus)

    def refresh(self) -> None:
        for field, names in self.campaign.game.generator.choices().items():
            self.choices[field].offer([("", "Any"), *named(names)])
        self.template.offer(
            [("", "None"), *named(template.sheet.name for template in self.campaign.templates)]
        )
        character = self.desk.character
        name = character.name if character else "the selected character"
        self._rerolling.setText(f"Reroll {name}")
        self._beats.setText(f"Someone whom {name} beats about")
        for control in (self.reroll, self.find_opponent):
            control.setEnabled(character is not None)

    def _seed(self) -> int | None:
        return (
            whole_number(self.seed.text(), "The seed", 0, 999_999_999) if self.seed.text().strip() else None
        )

    def _request(self) -> Request:
        chosen = {field: choice.value for field, choice in self.choices.items() if choice.value}
        return Request.of(**chosen)

    def _generate(self) -> None:
        def generate() -> None:
            count = check_count(roll(self.count.text().strip() or "1", SeededDice(self._seed())).total)
            name = self.group.text().strip()
            template = self.template.chosen
            request = self._request()._replace(pc=self.pc.isChecked(), name=name if count == 1 else "")
            group_name = (name or template) if count > 1 else ""
            made = characters.generate(
                self.campaign, Order(request, count, group_name, template), self._seed()
            )
            self.desk.select(made[0].id)
            self.desk.status_message.emit(f"Made {first_few([one.name for one in made], 8)}.")

        self.run(generate)

    def _reroll(self) -> None:
        locked = [field for field, box in self.locks.items() if box.isChecked()]
        self.run(
            lambda: characters.reroll(
                self.campaign, self.desk.selected_id(), self._request(), locked, self._seed()
            )
        )

    def _fill_templates(self, menu: QMenu) -> None:
        for template in self.campaign.templates:
            add_item(
                menu,
                template.sheet.name,
                partial(self.run, partial(characters.delete_template, self.campaign, template.id)),
            )
        if menu.isEmpty():
            menu.addAction("Save one from the roster's More menu").setEnabled(False)

    def _opponent(self) -> None:
        if not (hero := self.desk.character):
            return
        wanted = self.wanted.value() / 100

        def found(result: tuple[Sheet, float]) -> None:
            sheet, reached = result
            if self.run(
                lambda: self.desk.select(
                    characters.add(self.campaign, [Newcomer(replace(sheet, pc=False))])[0].id
                )
            ):
                near = " That is the nearest to be had." if abs(reached - wanted) > 0.03 else ""
                self.reached.say(
                    f"Made {sheet.name}, whom {hero.name} beats {reached:.1%} of the time.{near}", fault=False
                )

        def ask() -> None:
            self.worker.submit(
                partial(background_jobs.opponent, self.desk.recipe, hero, wanted, self._seed()),
                done=found,
                refused=self.reached.say,
            )
            self.reached.say("Looking…", fault=False)

        self.run(ask)
