"""Full and short rests, and the time that they take."""

from collections.abc import Sequence

from gmrules.character import DAMAGE, TEMPORARY
from gmrules.exchange import Effect
from gmscreen.actions import clock, health, log, uses
from gmscreen.model import entry_kinds, whereabouts
from gmscreen.model.campaign import Campaign
from gmscreen.model.records import GM_ONLY, AnyCharacter

_FULL, _SHORT = range(2)


def _pass_its_time(campaign: Campaign, length: int) -> None:
    for time in campaign.game.definition.rests_take[length : length + 1]:
        count, unit = time.split(maxsplit=1)
        clock.pass_time(campaign, int(count), unit)


def rest(campaign: Campaign) -> None:
    """Rest every character who isn't in another scene. NPCs' recovery is logged for the GM only."""
    with campaign.action("Rest"):
        _pass_its_time(campaign, _FULL)
        away = whereabouts.in_other_scenes(campaign)
        for one in [one for one in campaign.characters.outlines.values() if one.id not in away]:
            for condition in (own for own in one.conditions if own.drained):
                health.remove_condition(campaign, one.id, condition.text)
        tired = [
            character
            for character in campaign.roster()
            if character.tracks and character.id not in away and not log.is_dead(campaign, character.id)
        ]

        def recovery(resting: Sequence[AnyCharacter]) -> tuple[Effect, ...]:
            fading = (Effect(one.id, TEMPORARY, -held) for one in resting if (held := one.track(TEMPORARY)))
            return (*campaign.game.sheets.recovery(resting), *fading)

        log.record(campaign, entry_kinds.Rested(recovery([c for c in tired if c.sheet.pc])))
        regained = (effect for character in tired for effect in uses.spent_by(character))
        if others := (*recovery([c for c in tired if not c.sheet.pc]), *regained):
            log.record(campaign, entry_kinds.Rested(others), GM_ONLY)
        if dice := campaign.game.definition.rests_heal:
            for hurt in (one for one in tired if one.sheet.pc and one.track(DAMAGE)):
                health.adjust_all(campaign, [hurt.id], dice, -1)


def short_rest(campaign: Campaign) -> None:
    """Give the party who are here back the uses that a short rest restores."""
    with campaign.action("Short rest"):
        party = campaign.living_party()
        away, regained = whereabouts.absent(campaign, party), list[Effect]()
        for one in (campaign.characters[who] for who in party if who not in away):
            short = {use.track for use in campaign.game.sheets.uses(one.sheet) if use.is_short}
            regained += (effect for effect in uses.spent_by(one) if effect.track in short)
        log.note(campaign, "The party takes a short rest.")
        _pass_its_time(campaign, _SHORT)
        if regained:
            log.record(campaign, entry_kinds.Adjusted(regained[0].who, tuple(regained)), GM_ONLY)
