"""Fights and contests of skill: compare prowess, and roll only when it is close."""

from collections.abc import Mapping
from typing import Final, NamedTuple

from msgspec.structs import replace

from gmrules import UserError
from gmrules.character import DAMAGE, Condition
from gmrules.content import Content
from gmrules.dice import Dice
from gmrules.exchange import Effect, Result, Side
from gmrules.glorantha import constants, skills
from gmrules.glorantha.character import Gloranthan, current_pow
from gmrules.glorantha.declaration import Conflict, Stance
from gmrules.glorantha.phrases import ResultKind
from gmrules.ids import CharacterId

WINS: Final = "wins"
WINS_WOUNDED: Final = "wins-wounded"
LOSES_WOUNDING: Final = "loses-wounding"
LOSES: Final = "loses"
OUTCOMES: tuple[str, ...] = (WINS, WINS_WOUNDED, LOSES_WOUNDING, LOSES)
# The outcome for each face of the d6: for the favourite when ahead by 1, and for the first named when level.
NARROW = {
    "nested": (LOSES, WINS_WOUNDED, WINS_WOUNDED, WINS, WINS, WINS),
    "separate": (LOSES, WINS_WOUNDED, WINS_WOUNDED, WINS_WOUNDED, WINS, WINS),
}
LEVEL = (WINS, WINS, WINS_WOUNDED, LOSES_WOUNDING, LOSES, LOSES)
DECISIVE = 2  # a margin that needs no roll
BEATEN = Condition("beaten", "fight", out=True)
_MIRROR = dict(zip(OUTCOMES, reversed(OUTCOMES), strict=True))


class Prowess(NamedTuple):
    """One side's sum in a conflict. A difficulty has no `who`."""

    who: CharacterId | None
    total: int
    working: str
    veiled: bool = False


def compare(margin: int, dice: Dice, narrow: str) -> tuple[str, tuple[int, ...]]:
    """Return the first side's outcome for a margin, and the face rolled, if any."""
    if abs(margin) >= DECISIVE:
        return (WINS if margin > 0 else LOSES), ()
    face = dice.roll(6)
    outcome = NARROW[narrow][face - 1] if margin else LEVEL[face - 1]
    return (_MIRROR[outcome] if margin < 0 else outcome), (face,)


def bloodless(outcome: str) -> str:
    """Return an outcome as a plain win or loss, with the wounds left out."""
    return WINS if outcome in (WINS, WINS_WOUNDED) else LOSES


def _stat_value(fighter: Gloranthan, stat: str) -> int:
    if stat == "strength":
        return fighter.sheet.strength
    return current_pow(fighter) if stat == "pow" else fighter.sheet.stats[stat]


def own_prowess(
    content: Content, fighter: Gloranthan, stance: Stance, con: bool = False, helpers: int = 0
) -> Prowess:
    sheet = fighter.sheet
    skill = skills.best_weapon(sheet)
    if stance.skill:
        skill = skills.known(sheet, stance.skill) or skills.learn(content, stance.skill, None)
    stat = "con" if con else stance.stat or skill.stat
    parts = [(stat.capitalize(), _stat_value(fighter, stat)), (skill.name, skills.level(sheet, skill))]
    extras = [(c.text, c.modifier) for c in fighter.conditions]
    extras += [("helpers", min(helpers, constants.MAX_HELP)), ("tactics", stance.tactics)]
    parts += [extra for extra in extras if extra[1]]
    total = sum(amount for _, amount in parts)
    sums = " ".join(f"{'−' if amount < 0 else '+'} {name} {abs(amount)}" for name, amount in parts)
    return Prowess(fighter.id, total, f"{sums.removeprefix('+ ')} = {total}", fighter.has_secret_modifier)


def prowesses(
    content: Content, conflict: Conflict, fighters: Mapping[CharacterId, Gloranthan]
) -> tuple[Prowess, Prowess]:
    def best(leader: CharacterId, stance: Stance) -> Prowess:
        gang = [fighters[who] for who in dict.fromkeys((leader, *stance.helpers))]
        if conflict.wounds and any(one.sheet.spirit for one in gang):
            raise UserError("A spirit has no body to fight with. Choose Spirit combat.")
        each = (
            own_prowess(content, one, stance, con=conflict.mode == "con", helpers=len(gang) - 1)
            for one in gang
        )
        return max(each, key=lambda prowess: prowess.total)

    first = best(conflict.attacker, conflict.first)
    if conflict.mode == "task" or conflict.defender is None:
        return first, Prowess(None, conflict.difficulty, f"difficulty {conflict.difficulty}")
    return first, best(conflict.defender, conflict.second)


def margin_words(margin: int) -> str:
    if margin == 0:
        return "level"
    return f"ahead by {margin}" if margin > 0 else f"behind by {-margin}"


def _with_wounds(result: Result, conflict: Conflict, pair: tuple[Gloranthan, Gloranthan]) -> Result:
    """Return the result with a wound for each side that didn't win cleanly, and the loser beaten."""
    stances = conflict.first, conflict.second
    fates = result.outcome, _MIRROR[result.outcome]
    effects, conditions = [], []
    for own, other in ((0, 1), (1, 0)):
        victim = stances[own].wounded or pair[own].id
        depth = stances[other].depth
        if depth is None:
            depth = pair[other].sheet.strength
        if fates[own] != WINS and depth > 0:
            effects.append(Effect(victim, DAMAGE, depth))
        if bloodless(fates[own]) == LOSES:
            conditions.append((victim, BEATEN))
    return replace(result, effects=tuple(effects), conditions=tuple(conditions))


def resolve(
    content: Content, conflict: Conflict, fighters: Mapping[CharacterId, Gloranthan], dice: Dice, narrow: str
) -> Result:
    first, second = prowesses(content, conflict, fighters)
    margin = first.total - second.total
    outcome, faces = (conflict.forced, ()) if conflict.forced else compare(margin, dice, narrow)
    everyone = (first.who, second.who, *conflict.involved)
    result = Result(
        kind=ResultKind.TASK if second.who is None else ResultKind.CONTEST,
        outcome=bloodless(outcome),
        actors=tuple(dict.fromkeys(who for who in everyone if who is not None)),
        sides=tuple(Side(one.who, one.working, veiled=one.veiled) for one in (first, second)),
        faces=faces,
        margin=margin,
        overridden=bool(conflict.forced),
    )
    if not conflict.wounds or first.who is None or second.who is None:
        return result
    fight = replace(result, kind=ResultKind.FIGHT, outcome=outcome)
    return _with_wounds(fight, conflict, (fighters[first.who], fighters[second.who]))


def reruled(result: Result, outcome: str, fighters: Mapping[CharacterId, Gloranthan]) -> Result:
    """Return a fight's result with another outcome. A wound common to both keeps its victim and depth."""
    first, second = (fighters[who] for who in result.actors[:2])
    wounds = [effect for effect in result.effects if effect.track == DAMAGE]

    def wound_on(own: Gloranthan, fate: str) -> Effect | None:
        helpers = [wound for wound in wounds if wound.who not in (first.id, second.id)]
        taken = [wound for wound in wounds if wound.who == own.id] or (helpers if fate != WINS else [])
        return taken[0] if taken else None

    def stance(suffered: Effect | None, dealt: Effect | None) -> Stance:
        return Stance(wounded=suffered.who if suffered else None, depth=dealt.amount if dealt else None)

    on_first, on_second = wound_on(first, result.outcome), wound_on(second, _MIRROR[result.outcome])
    declared = Conflict(
        attacker=first.id, first=stance(on_first, on_second), second=stance(on_second, on_first)
    )
    return _with_wounds(replace(result, outcome=outcome), declared, (first, second))
