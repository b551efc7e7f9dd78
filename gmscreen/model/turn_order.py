"""Whose turn it is, and the clock that conditions run out by."""

from gmrules.ids import CharacterId
from gmscreen.model.campaign import Campaign
from gmscreen.model.records import EVERYONE, GM_ONLY, Audience


def standing(campaign: Campaign) -> list[CharacterId]:
    game = campaign.game
    return [m.who for m in campaign.encounter.members if not game.sheets.is_out(campaign.characters[m.who])]


def whose_turn(campaign: Campaign) -> CharacterId | None:
    """Going by who has acted, rather than by a place in the list, nobody is skipped when the list changes."""
    encounter, up = campaign.encounter, standing(campaign)
    if encounter.pending and encounter.member(encounter.pending.origin):
        return encounter.pending.origin
    return next((who for who in up if who not in encounter.acted), up[0] if up else None)


def likely_target(campaign: Campaign, who: CharacterId) -> CharacterId | None:
    """Their last target; else the standing enemy whom fewest of their side have taken on."""
    encounter, up = campaign.encounter, standing(campaign)
    own = encounter.member(who)
    others = [member for member in encounter.members if member.who != who and member.who in up]
    if own and any(member.who == own.target for member in others):
        return own.target
    enemies = [member for member in others if own and member.party != own.party]
    taken = [member.target for member in others]
    chosen = min(enemies, key=lambda enemy: (enemy.target != who, taken.count(enemy.who)), default=None)
    return chosen.who if chosen else None


def audience_here(campaign: Campaign, wanted: Audience = EVERYONE) -> Audience:
    """What happens in an encounter that is still being prepared is for the GM alone."""
    return wanted if campaign.encounter.shown else GM_ONLY


def clock_words(campaign: Campaign) -> str:
    shortest, *longer = campaign.game.definition.clock
    counts = [(unit, campaign.settings.clock.get(unit, 1)) for unit in reversed(longer)]
    return ", ".join(
        f"{unit} {count}" for unit, count in (*counts, (shortest, campaign.encounter.round))
    ).capitalize()
