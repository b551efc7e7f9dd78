"""Amending a log entry: the wrong character, damage, outcome or audience; or its narration."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gmrules.character import DAMAGE
from gmrules.exchange import EVERYTHING, Effect, Result
from gmrules.ids import EntryId
from gmrules.text import joined
from gmrules.values import MAX_AMOUNT
from gmscreen.actions import corrections
from gmscreen.model.campaign import Campaign
from gmscreen.ui.base.audience_button import AudienceButton
from gmscreen.ui.base.confirm_telling import ask_before_telling
from gmscreen.ui.base.desk import Desk
from gmscreen.ui.base.dialog import Dialog
from gmscreen.ui.widgets.buttons import button
from gmscreen.ui.widgets.inputs import Choice, NumberBox, TextBox
from gmscreen.ui.widgets.labels import Label
from gmscreen.ui.widgets.layout import form, row
from gmscreen.visibility.gate import view_for


def _possible_effects(campaign: Campaign, result: Result, outcomes: Sequence[str]) -> list[Effect]:
    """Return a result's own effects, and then, at 0, the effects that another outcome would bring."""
    others = [e for outcome in outcomes for e in corrections.with_outcome(campaign, result, outcome).effects]
    if result.sides:  # anyone in an exchange may have been hurt, whatever the dice said
        others += [Effect(who, DAMAGE, 0) for who in result.actors]
    own = {(effect.who, effect.track) for effect in result.effects}
    lacking = dict.fromkeys(
        (effect.who, effect.track) for effect in others if (effect.who, effect.track) not in own
    )
    return [*result.effects, *(Effect(who, track, 0) for who, track in lacking)]


class AmendDialog(Dialog):
    def __init__(self, desk: Desk, entry_id: EntryId, parent: QWidget) -> None:
        campaign = desk.campaign
        self._entry = entry = corrections.live(campaign, entry_id)
        super().__init__(parent, "Amend an entry", width=540, height=360)
        self._desk = desk
        result = entry.result
        [line] = view_for(campaign, "gm").told([entry])
        outlines = campaign.characters.outlines.values()
        everyone = [(c.id, c.name) for c in outlines if not c.deleted or c.id in entry.involved]
        self.actors = {
            who: Choice(f"In place of {campaign.characters[who].name}", everyone)
            for who in entry.involved
            if not entry.rolled
        }
        self.amounts: dict[int, NumberBox] = {}
        outcomes = [
            (outcome, phrase.title)
            for (kind, outcome), phrase in campaign.game.wording.phrases().items()
            if kind == result.kind
        ]
        self._effects = _possible_effects(campaign, result, [outcome for outcome, _ in outcomes])
        self.outcome = Choice("Outcome", outcomes, picked=self._outcome_picked)
        self.outcome.choose(result.outcome)
        self.audience = AudienceButton(campaign, audience=entry.audience, offers_usual=False)
        self.text = TextBox(
            "Narration",
            f"The {result.prompt}" if result.prompt else "What should the log say about it?",
            enter=self._apply,
            stored=False,
        )
        self.text.show_text(entry.text)
        desk.drafts.keep_while_open(self, {f"amend {entry.id}": self.text})
        rows = form()
        for who, choice in self.actors.items():
            choice.choose(who)
            parts = row((choice, 1))
            for index, effect in enumerate(self._effects):
                if effect.who == who and abs(effect.amount) != EVERYTHING:
                    title = campaign.game.wording.track_title(effect.track)
                    self.amounts[index] = NumberBox(
                        f"{campaign.characters[who].name}: {title}",
                        least=min(effect.amount, -MAX_AMOUNT),
                        most=max(effect.amount, MAX_AMOUNT),
                        value=effect.amount,
                        width=64,
                    )
                    parts.addWidget(Label(title))
                    parts.addWidget(self.amounts[index])
            rows.addRow(Label("Who" if who == entry.involved[0] else "and"), parts)
        if len(outcomes) > 1:
            rows.addRow(Label("Outcome"), self.outcome)
        rows.addRow(Label("Seen by"), row(self.audience, 1))
        self.apply = button("Apply", self._apply, look="primary")
        self.strike = button("Strike out", self._strike)
        said = Label(joined(": ", line.title, line.event)[:400], wrap=True)
        if not said.text():
            said.hide()
        kept = Label(
            "Its dice and all later entries stay as they are. Health is put right.", "muted", wrap=True
        )
        buttons = row(self.strike, 1, button("Cancel", self.close), self.apply)
        self.lay_out(said, rows, (self.text, 1), kept, self.notice, buttons, default=self.apply)
        self.text.setFocus()

    def _outcome_picked(self) -> None:
        """Set the amounts to those of the chosen outcome. The GM can then type over them."""
        ruled = corrections.with_outcome(self._desk.campaign, self._entry.result, self.outcome.chosen)
        amounts = {(effect.who, effect.track): effect.amount for effect in ruled.effects}
        for index, box in self.amounts.items():
            box.setValue(amounts.get((self._effects[index].who, self._effects[index].track), 0))

    def _apply(self) -> None:
        ask_before_telling(
            self, self._desk.campaign, [self._entry], self.audience.named_audience, self._amend
        )

    def _amend(self) -> None:
        campaign = self._desk.campaign
        entry = self._entry
        text = self.text.toPlainText().strip()
        swaps = {who: choice.chosen for who, choice in self.actors.items() if choice.chosen != who}
        effects = tuple(
            replace(
                effect,
                who=swaps.get(effect.who, effect.who),
                amount=self.amounts[index].value() if index in self.amounts else effect.amount,
            )
            for index, effect in enumerate(self._effects)
        )
        outcome = self.outcome.value or entry.result.outcome
        as_before = (
            not swaps
            and effects == tuple(self._effects)
            and outcome == entry.result.outcome
            and self.audience.audience == entry.audience
        )

        def apply() -> None:
            if as_before:
                corrections.retell(campaign, entry.id, text)
            else:
                corrections.amend(
                    campaign,
                    entry.id,
                    swaps=swaps,
                    effects=effects,
                    outcome=outcome,
                    audience=self.audience.audience,
                    text=text,
                )

        if self._desk.run(apply, self.notice.say):
            self.close()

    def _strike(self) -> None:
        if self._desk.run(lambda: corrections.strike(self._desk.campaign, self._entry.id), self.notice.say):
            self.close()
