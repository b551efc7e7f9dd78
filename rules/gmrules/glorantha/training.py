"""Skills that suit a generated character's profession, and spells that suit its cult and credits."""

from random import Random

from msgspec.structs import replace

from gmrules.content import Content
from gmrules.glorantha import constants, magic, skills
from gmrules.glorantha.character import GloranthanSheet
from gmrules.glorantha.constants import Tier
from gmrules.glorantha.content import BattleSpell, Profession, RuneSpell, Skill

_TERTIARIES = 2
# A GM can't use a page of spells in the middle of a fight, so an NPC leaves some credits unspent.
_NPC_SPELLS = 4


def with_skills(
    content: Content, sheet: GloranthanSheet, profession: Profession, random: Random
) -> GloranthanSheet:
    typical = [
        name for _, name in sorted((i + random.random() * 3, n) for i, n in enumerate(profession.skills))
    ]
    required: list[str] = []
    if sheet.cult and sheet.priest:
        required += sheet.cult.priest_skills
    if sheet.cult and sheet.lord:
        required += sheet.cult.lord_skills
    anything = [skill.name for skill in content.all(Skill)]
    tiers: list[Tier] = [tier for tier in constants.TIER_SLOTS for _ in range(skills.slots(sheet, tier))]
    tiers += ["tertiary"] * _TERTIARIES
    # A runelord's five are mastered even as secondaries, so the profession still gives one primary.
    lead = typical[:1] if sheet.lord and not sheet.priest else []
    names = dict.fromkeys(
        [*lead, *required, *typical, *random.sample(anything, min(len(tiers), len(anything)))]
    )
    learned = {skill.name: skill for name in names if (skill := skills.learn(content, name, None))}
    chosen = (replace(skill, tier=tier) for skill, tier in zip(learned.values(), tiers, strict=False))
    sheet = replace(sheet, skills=tuple(chosen))
    if sheet.priest and sheet.rank <= constants.HIGHEST_LAY_RANK and skills.priest_lacks(sheet):
        return replace(sheet, priest=False)
    return sheet


def with_spells(content: Content, sheet: GloranthanSheet, random: Random) -> GloranthanSheet:
    if not sheet.cult:
        return sheet
    most = None if sheet.pc else _NPC_SPELLS
    battle = [
        magic.battle_spell(sheet, spell) for spell in content.several(BattleSpell, sheet.cult.free_spells)
    ]
    on_sale = [magic.battle_spell(sheet, spell) for spell in content.several(BattleSpell, sheet.cult.prices)]
    shillings, bought = magic.shillings_allowed(sheet), []
    for spell in random.sample(on_sale, len(on_sale)):
        if spell.price <= shillings and spell not in battle:
            bought.append(spell)
            shillings -= spell.price
    own = content.several(RuneSpell, (*sheet.cult.reusable, *sheet.cult.one_use))
    credits, runes = sheet.rune_credits, []
    for spell in (magic.rune_spell(sheet, rune) for rune in random.sample(own, len(own))):
        if magic.rune_price(spell) <= credits:
            runes.append(spell)
            credits -= magic.rune_price(spell)
    return replace(sheet, spells=(*battle, *bought[:most], *runes[:most]))
