"""Buying, gaining and spending spells."""

from collections.abc import Iterable

from gmrules.content import id_for
from gmrules.exchange import EVERYTHING, STAT, Effect, Result
from gmrules.glorantha import constants
from gmrules.glorantha.character import POW_LOST, Acquired, Gloranthan, GloranthanSheet, KnownSpell
from gmrules.glorantha.content import BattleSpell, RuneSpell

# Tracks that count the castings of one rune spell: those that a rest gives back, and those that it doesn't.
SPENT = "spent:"
GONE = "gone:"


def _listed(spell: BattleSpell | RuneSpell, names: Iterable[str]) -> str | None:
    return next((name for name in names if name == spell.name or id_for(name) == spell.id), None)


def battle_spell(sheet: GloranthanSheet, spell: BattleSpell, acquired: Acquired = "creation") -> KnownSpell:
    """At the cult's price where it has one, and otherwise at the list price."""
    price = spell.price
    if sheet.cult and _listed(spell, sheet.cult.free_spells):
        price = 0
    elif sheet.cult and (name := _listed(spell, sheet.cult.prices)):
        price = sheet.cult.prices[name]
    return KnownSpell(spell.name, spell.text, spell.modifier, spell.hostile, price, acquired=acquired)


def can_reuse(sheet: GloranthanSheet) -> bool:
    return sheet.priest and sheet.stats["pow"] >= constants.PRIEST_POW


def rune_spell(sheet: GloranthanSheet, spell: RuneSpell, acquired: Acquired = "creation") -> KnownSpell:
    """Reusable where the rules allow it, and traded if the character's cult doesn't have it."""
    reusable = bool(sheet.cult and _listed(spell, sheet.cult.reusable))
    own = reusable or bool(sheet.cult and _listed(spell, sheet.cult.one_use))
    return KnownSpell(
        spell.name, spell.text, spell.modifier, spell.hostile, 0, spell.points,
        reusable and can_reuse(sheet), not own, acquired,
    )  # fmt: skip


def known_spell(
    sheet: GloranthanSheet, spell: BattleSpell | RuneSpell, acquired: Acquired = "creation"
) -> KnownSpell:
    return (
        rune_spell(sheet, spell, acquired)
        if isinstance(spell, RuneSpell)
        else battle_spell(sheet, spell, acquired)
    )


def rune_price(spell: KnownSpell) -> int:
    return constants.RUNE_PRICES[spell.points - 1][(not spell.reusable) + spell.traded]


def shillings_spent(sheet: GloranthanSheet) -> int:
    return sum(spell.price for spell in sheet.spells if spell.acquired == "creation")


def shillings_allowed(sheet: GloranthanSheet) -> int:
    return sheet.battle_credits * constants.SHILLINGS_PER_CREDIT


def rune_credits_spent(sheet: GloranthanSheet) -> int:
    return sum(rune_price(spell) for spell in sheet.spells if spell.points and spell.acquired == "creation")


def _track(spell: KnownSpell) -> str:
    return (SPENT if spell.reusable else GONE) + spell.name


def is_spent(fighter: Gloranthan, index: int) -> bool:
    """Of several copies of one spell, the first are spent first."""
    spell = fighter.sheet.spells[index]
    earlier = sum(_track(other) == _track(spell) for other in fighter.sheet.spells[:index])
    return bool(spell.points) and earlier < fighter.track(_track(spell))


def ready_spells(fighter: Gloranthan) -> list[KnownSpell]:
    return [spell for index, spell in enumerate(fighter.sheet.spells) if not is_spent(fighter, index)]


def spending(fighter: Gloranthan, spell: KnownSpell) -> tuple[Effect, ...]:
    return (Effect(fighter.id, _track(spell), 1),) if spell.points else ()


def terms(spell: KnownSpell) -> str:
    if not spell.points:
        return f"{spell.price:,}sh" if spell.price else "free"
    return f"{spell.points} pt, {'reusable' if spell.reusable else 'one-use'}{', traded' * spell.traded}"


def gaining(fighter: Gloranthan, spell: KnownSpell) -> Result:
    """The log's record of a spell gained in play. A sacrifice costs permanent Pow."""
    cost = (Effect(fighter.id, STAT + "pow", -spell.points),) * (spell.acquired == "sacrifice")
    return Result(
        spell.acquired, actors=(fighter.id,), subject=f"{spell.name} ({terms(spell)})", effects=cost
    )


def sacrifice_warning(sheet: GloranthanSheet, points: int) -> str:
    left = sheet.stats["pow"] - points
    if left < 1:
        return f"That leaves Pow {left}, and no stat may be below 1."
    if sheet.priest and left < constants.PRIEST_POW:
        return f"That leaves a priest with Pow {left}: below {constants.PRIEST_POW}, their magic is not reusable."
    return ""


def rest(fighter: Gloranthan) -> list[Effect]:
    return [
        Effect(fighter.id, track, -EVERYTHING)
        for track, total in fighter.tracks.items()
        if total and (track == POW_LOST or (track.startswith(SPENT) and can_reuse(fighter.sheet)))
    ]
