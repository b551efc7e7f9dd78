"""Renaming a numbered group."""

from gmrules.ids import CharacterId
from gmscreen.actions import characters
from gmscreen.ui.base.dialog import Dialog
from gmscreen.ui.base.panel import Panel
from gmscreen.ui.widgets.buttons import button
from gmscreen.ui.widgets.inputs import LineBox
from gmscreen.ui.widgets.layout import row


class RenameGroupDialog(Dialog):
    def __init__(self, panel: Panel, member: CharacterId) -> None:
        super().__init__(panel, "Rename the group", width=380, height=90)
        self._desk, self._member = panel.desk, member
        self.name = LineBox("The group's name", "What each is called, before its number")
        self.name.setText(panel.campaign.characters.outlines[member].group)
        panel.desk.drafts.keep_while_open(self, {f"group of {member}": self.name})
        self.name.selectAll()
        rename = button("Rename", self._rename, look="primary")
        self.lay_out(self.name, self.notice, row(1, button("Cancel", self.close), rename), default=rename)
        self.name.setFocus()

    def _rename(self) -> None:
        def rename() -> None:
            characters.rename_group(self._desk.campaign, self._member, self.name.text())

        if self._desk.run(rename, self.notice.say):
            self.close()
