"""A Gloranthan as a stat block, and as the named fields of a roster."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from gmrules.character import Description, personal_sections, section
from gmrules.content import Content
from gmrules.glorantha import constants, magic, skills
from gmrules.glorantha.character import Gloranthan, GloranthanSheet, TakenTrait, current_pow
from gmrules.glorantha.content import BattleSpell, Cult, Race, RuneSpell, Trait
from gmrules.matching import find, split_list, whole_number, yes_or_no

OWN_FIELDS: dict[str, tuple[str, ...]] = {
    "race": ("species", "people"),
    "cult": ("god", "religion"),
    **{tier: (f"{tier} skills", f"{tier} skill") for tier in constants.TIER_DROP},
    "traits": ("virtues and flaws", "virtues"),
    "spells": ("magic",),
    "priest": ("runepriest",),
    "lord": ("runelord",),
    "spirit": (),
    "age": (),
    "history": ("life history", "background"),
}
_TICKS = ("priest", "lord", "spirit")


def summary(sheet: GloranthanSheet) -> str:
    if sheet.spirit:
        return f"Spirit, Pow {sheet.stats['pow']}"
    who = f"{sheet.race.short_name} {sheet.role.lower()}".strip() if sheet.race else sheet.role
    return ", ".join(filter(None, (who, f"Rank {sheet.rank}")))


def _trait_row(taken: TakenTrait) -> tuple[str, str]:
    balance = f" Balanced by {taken.balance.name}: {taken.balance.text}" if taken.balance else ""
    return taken.trait.name, f"{taken.trait.text} ({taken.trait.kind} {taken.trait.cost}){balance}".strip()


def describe(fighter: Gloranthan) -> Description:
    sheet = fighter.sheet
    if sheet.spirit:
        power = (("Pow", str(sheet.stats["pow"])),)
        return Description(
            summary(sheet), power, (("Pow now", str(current_pow(fighter))),), personal_sections(sheet)
        )
    weapon = skills.best_weapon(sheet)
    derived = {
        "Resilience": sheet.resilience,
        "Prowess": sheet.stats[weapon.stat] + skills.level(sheet, weapon),
        "Wound depth": sheet.strength,
        "Pow now": current_pow(fighter),
    }
    tiers = [
        (
            tier.capitalize(),
            ", ".join(f"{s.name} {skills.level_words(sheet, s)}" for s in sheet.skills if s.tier == tier),
        )
        for tier in constants.TIER_DROP
    ]
    racial = [sheet.race.virtue_words, *sheet.race.flaw_words] if sheet.race else []
    battle = ", ".join(s.name + f" ({s.modifier:+})" * bool(s.modifier) for s in sheet.spells if not s.points)
    runes = ", ".join(
        f"{spell.name} ({magic.terms(spell)}{', spent' * magic.is_spent(fighter, index)})"
        for index, spell in enumerate(sheet.spells)
        if spell.points
    )
    cult = f"{sheet.cult.name}, {sheet.status}" if sheet.cult else ""
    traits = ("Racial", ", ".join(filter(None, racial))), *map(_trait_row, sheet.traits)
    return Description(
        summary(sheet),
        tuple((name, str(sheet.stats[key])) for key, name in constants.STATS.items()),
        tuple((name, str(value)) for name, value in derived.items()),
        (
            *section("Skills", *tiers, public=True),
            *section(
                "Cult and magic",
                ("Cult", cult),
                ("Battle", battle),
                ("Rune", runes),
                public=True,
                changing=True,
            ),
            *section("Virtues and flaws", *traits, public=True),
            *section("Life", ("Age", str(sheet.age or "")), ("History", sheet.history), public=sheet.pc),
            *personal_sections(sheet),
        ),
    )


def with_fields(content: Content, sheet: GloranthanSheet, fields: Mapping[str, str]) -> GloranthanSheet:
    changes: dict[str, Any] = {key: yes_or_no(fields[key], key) for key in _TICKS if key in fields}
    if "race" in fields:
        race = changes["race"] = content.find(Race, fields["race"]) if fields["race"] else None
        # Stats that were not given should not be faults.
        ranges = race.ranges.items() if race else ()
        changes["stats"] = sheet.stats | {
            key: min(max(sheet.stats[key], low), high) for key, (low, high) in ranges
        }
    elif changes.get("spirit"):
        changes["race"] = None
    if "cult" in fields:
        changes["cult"] = content.find(Cult, fields["cult"]) if fields["cult"] else None
    if "age" in fields:
        changes["age"] = whole_number(fields["age"] or "0", "Age", 0, 9_999)
    if "traits" in fields:
        pairs = (
            [content.find(Trait, name) for name in pair.split("/", 1)]
            for pair in split_list(fields["traits"])
        )
        changes["traits"] = tuple(TakenTrait(*pair) for pair in pairs)
    changes["skills"] = tuple(
        skill
        for tier in constants.TIER_DROP
        for skill in (
            [skills.learn_typed(content, name, tier) for name in split_list(fields[tier])]
            if tier in fields
            else [skill for skill in sheet.skills if skill.tier == tier]
        )
    )
    return replace(sheet, history=fields.get("history", sheet.history), **changes)


def with_spells(content: Content, sheet: GloranthanSheet, typed: str) -> GloranthanSheet:
    """Spells are priced by cult, office and Pow, so they come after everything else."""
    listed: list[BattleSpell | RuneSpell] = [*content.all(BattleSpell), *content.all(RuneSpell)]
    found = (find(name, listed, lambda spell: spell.names, "spell") for name in split_list(typed))
    return replace(sheet, spells=tuple(magic.known_spell(sheet, spell) for spell in found))


def fields_of(sheet: GloranthanSheet) -> dict[str, str]:
    return {
        "race": sheet.race.name if sheet.race else "",
        "cult": sheet.cult.name if sheet.cult else "",
        **{
            tier: ", ".join(skill.name for skill in sheet.skills if skill.tier == tier)
            for tier in constants.TIER_DROP
        },
        "traits": ", ".join(
            " / ".join(t.name for t in (taken.trait, taken.balance) if t) for taken in sheet.traits
        ),
        "spells": ", ".join(spell.name for spell in sheet.spells),
        **{key: "yes" if getattr(sheet, key) else "no" for key in _TICKS},
        "age": str(sheet.age or ""),
        "history": sheet.history,
    }
