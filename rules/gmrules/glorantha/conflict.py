"""Fights and contests of skill: compare prowess, and roll only when it is close."""

from collections.abc import Mapping
from typing import NamedTuple

from gmrules.character import DAMAGE, Condition
from gmrules.content import Content
from gmrules.dice import Dice
from gmrules.exchange import Effect, Result, Side
from gmrules.glorantha import constants, skills
from gmrules.glorantha.character import Gloranthan, current_pow
from gmrules.glorantha.declaration import Conflict, Stance

OUTCOMES = ("wins", "wins-wounded", "loses-wounding", "loses")
WINS, WINS_WOUNDED, LOSES_WOUNDING, LOSES = OUTCOMES
# The outcome for each face of the d6: for the favourite when ahead by 1, and for the first named when level.
NARROW = {
    "nested": (LOSES, WINS_WOUNDED, WINS_WOUNDED, WINS, WINS, WINS),
    "separate": (LOSES, WINS_WOUNDED, WINS_WOUNDED, WINS_WOUNDED, WINS, WINS),
}
LEVEL = (WINS, WINS, WINS_WOUNDED, LOSES_WOUNDING, LOSES, LOSES)
BEATEN = Condition("beaten", "fight", out=True)
_MIRROR = dict(zip(OUTCOMES, reversed(OUTCOMES), strict=True))


class Prowess(NamedTuple):
    who: int | None
    total: int
    working: str
    veiled: bool = False


def compare(margin: int, dice: Dice, narrow: str) -> tuple[str, tuple[int, ...]]:
    """The outcome for the first named, and the face rolled, if any."""
    if abs(margin) >= 2:
        return (WINS if margin > 0 else LOSES), ()
    face = dice.roll(6)
    outcome = NARROW[narrow][face - 1] if margin else LEVEL[face - 1]
    return (_MIRROR[outcome] if margin < 0 else outcome), (face,)


def bloodless(outcome: str) -> str:
    return WINS if outcome.startswith(WINS) else LOSES


def own_prowess(
    content: Content, fighter: Gloranthan, stance: Stance, con: bool = False, helpers: int = 0
) -> Prowess:
    sheet = fighter.sheet
    skill = skills.best_weapon(sheet)
    if stance.skill:
        skill = skills.known(sheet, stance.skill) or skills.learn(content, stance.skill, None)
    stat = "con" if con else stance.stat or skill.stat
    value = (
        sheet.strength if stat == "strength" else current_pow(fighter) if stat == "pow" else sheet.stats[stat]
    )
    parts = [(stat.capitalize(), value), (skill.name, skills.level(sheet, skill))]
    extras = [(c.text, c.modifier) for c in fighter.conditions]
    extras += [("helpers", min(helpers, constants.MAX_HELP)), ("tactics", stance.tactics)]
    parts += [extra for extra in extras if extra[1]]
    total = sum(amount for _, amount in parts)
    sums = " ".join(f"{'−' if amount < 0 else '+'} {name} {abs(amount)}" for name, amount in parts)
    return Prowess(fighter.id, total, f"{sums.removeprefix('+ ')} = {total}", fighter.has_secret_modifier)


def prowesses(
    content: Content, conflict: Conflict, fighters: Mapping[int, Gloranthan]
) -> tuple[Prowess, Prowess]:
    def best(leader: int, stance: Stance) -> Prowess:
        gang = [fighters[who] for who in dict.fromkeys((leader, *stance.helpers))]
        each = (own_prowess(content, one, stance, conflict.mode == "con", len(gang) - 1) for one in gang)
        return max(each, key=lambda prowess: prowess.total)

    first = best(conflict.attacker, conflict.first)
    if conflict.mode == "task" or conflict.defender is None:
        return first, Prowess(None, conflict.difficulty, f"difficulty {conflict.difficulty}")
    return first, best(conflict.defender, conflict.second)


def margin_words(margin: int) -> str:
    return f"{'ahead' if margin > 0 else 'behind'} by {abs(margin)}" if margin else "level"


def margin_in(result: Result) -> int:
    """The margin that `margin_words` put in a result."""
    lead, _, by = result.working.partition(" by ")
    return int(by or 0) * (1 if lead == "ahead" else -1)


def resolve(
    content: Content, conflict: Conflict, fighters: Mapping[int, Gloranthan], dice: Dice, narrow: str
) -> Result:
    first, second = prowesses(content, conflict, fighters)
    margin = first.total - second.total
    outcome, faces = (conflict.forced, ()) if conflict.forced else compare(margin, dice, narrow)
    effects, conditions = [], []
    wounding = conflict.mode in ("fight", "con") and second.who is not None
    sides = ((first, conflict.first, outcome), (second, conflict.second, _MIRROR[outcome]))
    for (own, stance, fate), (striker, blow, _) in (sides, sides[::-1]) if wounding else ():
        assert own.who is not None and striker.who is not None
        victim = own.who if stance.wounded is None else stance.wounded
        depth = fighters[striker.who].sheet.strength if blow.depth is None else blow.depth
        if fate != WINS and depth > 0:
            effects.append(Effect(victim, DAMAGE, depth))
        if bloodless(fate) == LOSES:
            conditions.append((victim, BEATEN))
    return Result(
        "fight" if wounding else "task" if second.who is None else "contest",
        outcome if wounding else bloodless(outcome),
        tuple(dict.fromkeys(who for who in (first.who, second.who, *conflict.involved) if who is not None)),
        tuple(Side(one.who, one.working, veiled=one.veiled) for one in (first, second)),
        faces,
        margin_words(margin),
        tuple(effects),
        tuple(conditions),
        overridden=bool(conflict.forced),
    )
