"""A Gloranthan's prowess, chances and spells in full, for paper."""

from collections import Counter
from fractions import Fraction

from gmrules.character import PlayAid, PlayTable
from gmrules.dice.exact import percent
from gmrules.dice.sources import enumerate_rule
from gmrules.game.setup import Setup
from gmrules.glorantha import conflict, constants, magic, skills
from gmrules.glorantha.character import Gloranthan, KnownSpell, current_pow
from gmrules.glorantha.declaration import Stance
from gmrules.text import joined


def _skills(fighter: Gloranthan, setup: Setup) -> PlayTable:
    sheet = fighter.sheet
    cells = [
        (
            skill.name,
            skills.level_words(sheet, skill),
            f"{conflict.own_prowess(setup.content, fighter, Stance(skill=skill.name)).total} "
            f"({constants.STATS[skill.stat]})",
        )
        for skill in sheet.skills
    ]
    half = (len(cells) + 1) // 2
    pairs = zip(cells[:half], [*cells[half:], ("", "", "")], strict=False)
    tiers = {
        tier: ", ".join(skill.name for skill in sheet.skills if skill.tier == tier)
        for tier in constants.TIER_DROP
    }
    return PlayTable(
        "Skills",
        (("Skill", "Level", "Prowess") * 2, *(left + right for left, right in pairs)),
        joined(" ", *(f"{tier.capitalize()}: {names}." for tier, names in tiers.items() if names)),
        replaces=tuple(("Skills", tier.capitalize()) for tier in constants.TIER_DROP),
    )


def _outcomes(margin: int, narrow: str) -> tuple[str, str, str]:
    chances = enumerate_rule(lambda dice: conflict.compare(margin, dice, narrow)[0])
    unhurt, wounded = (chances.get(one, Fraction(0)) for one in (conflict.WINS, conflict.WINS_WOUNDED))
    return percent(unhurt), percent(wounded), percent(1 - unhurt - wounded)


def _chances(fighter: Gloranthan, setup: Setup, brief: bool) -> PlayTable:
    own = conflict.own_prowess(setup.content, fighter, Stance()).total
    foes = {2: f"≤{own - 2}", 1: str(own - 1), 0: str(own), -1: str(own + 1), -2: f"≥{own + 2}"}
    columns = [(foe, *_outcomes(margin, setup.house_rules["narrow"])) for margin, foe in foes.items()]
    labels = ("Foe's prowess", "Wins unhurt", "Wins wounded", "Loses")
    note = (
        f"With {skills.best_weapon(fighter.sheet).name}, at prowess {own}. "
        "Any other skill has the same chances for the same lead."
    )
    return PlayTable("Chances", tuple(zip(labels, *columns, strict=True)), "" if brief else note)


def _effect(spell: KnownSpell) -> str:
    modifier = f"{spell.modifier:+} until the fight ends." if spell.modifier else ""
    return joined(" ", spell.text, modifier, "Must overcome Pow." if spell.hostile else "")


def _spells(fighter: Gloranthan, brief: bool) -> PlayTable:
    spells = fighter.sheet.spells
    spent = Counter(spell for index, spell in enumerate(spells) if magic.is_spent(fighter, index))
    rows = [("Spell", "Kind", "What it does")]
    for spell, copies in Counter(spells).items():
        kind = f"Rune, {magic.terms(spell)}" if spell.points else "Battle"
        if spent[spell]:
            kind += f", {spent[spell]} spent" if copies > 1 else ", spent"
        rows.append((f"{spell.name} ×{copies}" if copies > 1 else spell.name, kind, _effect(spell)))
    if brief:
        return PlayTable("Spells", tuple((name, effect) for name, _, effect in rows))
    power = current_pow(fighter)
    note = (
        f"Against a target, a spell works on Pow below {power}, and half the time on Pow {power}. "
        "A rune spell is spent when cast; a reusable one returns at a rest."
    )
    lists = ("Cult and magic", "Battle"), ("Cult and magic", "Rune")
    return PlayTable("Spells", tuple(rows), note, replaces=lists)


def play_aid(fighter: Gloranthan, setup: Setup, brief: bool) -> PlayAid:
    sheet = fighter.sheet
    tables = [_skills(fighter, setup)] if sheet.skills and not brief else []
    tables += [_spells(fighter, brief)] if sheet.spells else []
    tables += [] if sheet.spirit else [_chances(fighter, setup, brief)]
    return PlayAid(tuple(tables))
