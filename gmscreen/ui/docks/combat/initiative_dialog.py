"""Setting the turn order by initiative, typed or rolled."""

from gmrules import UserError
from gmrules.ids import CharacterId
from gmrules.matching import whole_number
from gmrules.text import short_name
from gmscreen.actions import encounters
from gmscreen.ui.base.dialog import Dialog
from gmscreen.ui.base.panel import Panel
from gmscreen.ui.widgets.buttons import button, check
from gmscreen.ui.widgets.inputs import LineBox
from gmscreen.ui.widgets.layout import boxed, column, row, scrolling
from gmscreen.ui.widgets.rows import Rows


class InitiativeDialog(Dialog):
    def __init__(self, panel: Panel) -> None:
        self._desk, campaign = panel.desk, panel.campaign
        members = campaign.encounter.members
        if not members:
            raise UserError("Nobody is in this encounter yet.")
        super().__init__(panel, "Initiative", width=400, height=min(520, 130 + 32 * len(members)))
        self.boxes: dict[CharacterId, LineBox] = {}
        rows = Rows()
        for member in members:
            name = campaign.characters[member.who].name
            box = self.boxes[member.who] = LineBox(f"{name}'s initiative", "Blank: roll it")
            box.setText("" if member.initiative is None else str(member.initiative))
            rows.add(box, short_name(name, 30))
        self.by_side = check("By &side: one number for the party, and one for the foes")
        self.by_side.setChecked(campaign.game.definition.initiative == "side")
        self.confirm = button("Set the order", self._set, look="primary")
        buttons = row(button("&Roll all again", self._roll_all, name="Roll all again"), 1, self.confirm)
        self.lay_out(
            (scrolling(boxed(column(rows, 1))), 1), self.by_side, self.notice, buttons, default=self.confirm
        )
        self.boxes[members[0].who].setFocus()

    def _roll_all(self) -> None:
        for box in self.boxes.values():
            box.clear()
        self._set()

    def _set(self) -> None:
        def set_order() -> None:
            given = ((who, box) for who, box in self.boxes.items() if box.text().strip())
            typed = {who: whole_number(box.text(), box.accessibleName()) for who, box in given}
            encounters.set_initiative(self._desk.campaign, typed, self.by_side.isChecked())

        if self._desk.run(set_order, self.notice.say):
            self.close()
