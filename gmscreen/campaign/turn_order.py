"""Whose turn it is, and the clock that conditions run out by."""

from collections.abc import Collection

from gmrules.exchange import Result
from gmscreen.campaign.records import EVERYONE, GM_ONLY, Audience
from gmscreen.campaign.store import Campaign


def standing(campaign: Campaign) -> list[int]:
    game = campaign.game
    return [m.who for m in campaign.encounter.members if not game.is_out(campaign.characters[m.who])]


def whose_turn(campaign: Campaign) -> int | None:
    """Going by who has acted, rather than by a place in the list, nobody is skipped when the list changes."""
    encounter, up = campaign.encounter, standing(campaign)
    if encounter.pending and encounter.member(encounter.pending.origin):
        return encounter.pending.origin
    return next((who for who in up if who not in encounter.acted), up[0] if up else None)


def likely_target(campaign: Campaign, who: int) -> int | None:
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
    shortest, *longer = campaign.game.clock
    counts = [(unit, campaign.settings.clock.get(unit, 1)) for unit in reversed(longer)]
    return ", ".join(
        f"{unit} {count}" for unit, count in (*counts, (shortest, campaign.encounter.round))
    ).capitalize()


def expire(campaign: Campaign, units: Collection[str]) -> None:
    """Those who are only in another encounter keep what lasts for its round or its fight."""
    here = {member.who for member in campaign.encounter.members}
    elsewhere = {member.who for encounter in campaign.encounters for member in encounter.members} - here
    local = {campaign.game.clock[0], "fight"}
    for character in [c for c in campaign.characters.by_id.values() if c.conditions]:
        ending = set(units) - local if character.id in elsewhere else set(units)
        if (left := tuple(c for c in character.conditions if c.until not in ending)) != character.conditions:
            campaign.characters.change(character.id, conditions=left)


def next_round(campaign: Campaign) -> None:
    encounter = campaign.encounter
    campaign.encounters.change(encounter.id, round=encounter.round + 1, acted=())
    expire(campaign, campaign.game.clock[:1])


def have_acted(campaign: Campaign, *who: int) -> None:
    """Also call this with nobody, after anyone has left or fallen: the round may be over."""
    encounter = campaign.encounter
    encounter = campaign.encounters.change(encounter.id, acted=tuple(dict.fromkeys((*encounter.acted, *who))))
    if encounter.acted and not encounter.pending and set(standing(campaign)) <= set(encounter.acted):
        next_round(campaign)


def pass_turn(campaign: Campaign) -> None:
    with campaign.action("Pass the turn"):
        if (who := whose_turn(campaign)) is not None:
            have_acted(campaign, who)


def advance_clock(campaign: Campaign, unit: str) -> Result | None:
    """End a unit of time, and all the shorter ones with it. Returns what to log, for all but the shortest."""
    units = campaign.game.clock
    if unit == units[0]:
        next_round(campaign)
        return None
    ended = units[: units.index(unit) + 1]
    clock = {name: count for name, count in campaign.settings.clock.items() if name not in ended}
    campaign.change_settings(clock={**clock, unit: campaign.settings.clock.get(unit, 1) + 1})
    campaign.encounters.change(campaign.encounter.id, round=1, acted=())
    expire(campaign, ended)
    return Result(
        "clock", said=f"The {unit} ends. {unit.capitalize()} {campaign.settings.clock[unit]} begins."
    )
