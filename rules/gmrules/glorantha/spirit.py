"""Conflicts of Pow: spells, spirit combat, escape and the power raise."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from gmrules.character import UNTIL_FIGHT_ENDS, Condition
from gmrules.dice import Dice
from gmrules.dice.sources import enumerate_rule
from gmrules.errors import UserError
from gmrules.exchange import STAT, Effect, Result, Side, Step
from gmrules.glorantha import magic
from gmrules.glorantha.character import POW_LOST, Gloranthan, KnownSpell, current_pow
from gmrules.glorantha.conflict import LOSES, WINS
from gmrules.glorantha.declaration import Conflict, Length
from gmrules.glorantha.phrases import ResultKind
from gmrules.ids import CharacterId

ENDINGS = ("destroys", "routs", "escapes", "destroyed")
DESTROYED = Condition("destroyed", out=True)
ESCAPED = Condition("disengaged", "fight", out=True)
ESCAPE_ON = 4


class _Noted(Dice):
    """A wrapper of dice that records the faces rolled, for the log."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.faces: tuple[int, ...] = ()

    def face(self, faces: range) -> int:
        self.faces += (self._dice.face(faces),)
        return self.faces[-1]


def overcomes(own: int, other: int, dice: Dice) -> bool:
    return own > other if own != other else dice.roll(6) <= 3


def _side(fighter: Gloranthan) -> Side:
    working = f"Pow {fighter.sheet.stats['pow']}"
    if lost := fighter.track(POW_LOST):
        working += f" − {lost} lost = {current_pow(fighter)}"
    return Side(fighter.id, working)


def _lasting(spell: KnownSpell, caster: Gloranthan) -> Condition:
    """Return the condition that a spell gives. It is secret if an NPC casts it, as NPCs' spells are."""
    return Condition(spell.name, UNTIL_FIGHT_ENDS, spell.modifier, secret=not caster.sheet.pc)


def _cast(conflict: Conflict, caster: Gloranthan, target: Gloranthan, dice: _Noted) -> Result:
    spell = KnownSpell("a spell", hostile=True)
    if conflict.spell:
        ready = sorted(magic.ready_spells(caster), key=lambda own: not own.reusable)
        found = next((own for own in ready if own.name == conflict.spell), None)
        if found is None:
            raise UserError(f"{caster.sheet.name} has no {conflict.spell} left to cast.")
        spell = found
    resisted = spell.hostile and caster.id != target.id
    if conflict.forced:
        works = conflict.forced == WINS
    else:
        works = not resisted or overcomes(current_pow(caster), current_pow(target), dice)

    return Result(
        kind=ResultKind.SPELL if caster.id != target.id else ResultKind.OWN_SPELL,
        outcome=WINS if works else LOSES,
        actors=tuple(dict.fromkeys((caster.id, target.id))),
        sides=(_side(caster), _side(target)) if resisted else (),
        faces=dice.faces,
        effects=magic.spending(caster, spell),
        conditions=((target.id, _lasting(spell, caster)),) if works and spell.modifier else (),
        subject=conflict.spell,
        overridden=bool(conflict.forced),
    )


def _round(
    powers: tuple[int, int], length: Length, dice: Dice, forced: str = ""
) -> tuple[tuple[int, int], str]:
    """Play one round of spirit combat. Return the Pow that each has left, and the ending, if any."""
    won = forced == WINS if forced else overcomes(*powers, dice)
    own, other = powers
    left = (own, other - 1) if won else (own - 1, other)
    if not all(left):
        return left, "destroys" if won else "destroyed"
    if length == "escape" and dice.roll(6) >= ESCAPE_ON:
        return left, "routs" if won else "escapes"
    return left, ""


def _powers(first: Gloranthan, second: Gloranthan) -> tuple[int, int]:
    for fighter in (first, second):
        if not current_pow(fighter):
            raise UserError(f"{fighter.sheet.name} has no Pow left to fight with.")
    return current_pow(first), current_pow(second)


def _combat(conflict: Conflict, first: Gloranthan, second: Gloranthan, dice: _Noted) -> Step:
    start = _powers(first, second)
    left, ending = _round(start, conflict.length, dice, conflict.forced)
    while not ending and conflict.length != "round":
        left, ending = _round(left, conflict.length, dice)
    won = ending in ("destroys", "routs") if ending else left[1] < start[1]
    winner, loser = (first, second) if won else (second, first)
    destroyed = not all(left)
    losses = zip((first, second), start, left, strict=True)
    one_round = conflict.length == "round"
    round_outcome = WINS if won else LOSES
    fate = DESTROYED if destroyed else ESCAPED
    result = Result(
        kind=ResultKind.DESTRUCTION if destroyed and one_round else ResultKind.SPIRIT,
        outcome=round_outcome if one_round else ending,
        actors=(first.id, second.id),
        sides=(_side(first), _side(second)),
        faces=dice.faces,
        effects=tuple(Effect(who.id, POW_LOST, had - has) for who, had, has in losses if had != has),
        conditions=((loser.id, fate),) if ending else (),
        overridden=bool(conflict.forced),
    )
    if destroyed:
        return Step(result, then=Conflict(attacker=winner.id, mode="raise"))
    if ending:
        return Step(result)
    return Step(result, then=Conflict(attacker=first.id, defender=second.id, mode="spirit"))


def ending_chances(first: Gloranthan, second: Gloranthan, length: Length) -> dict[str, Fraction]:
    """Return the exact chance of each ending of a spirit combat, solved round by round."""
    endings = dict.fromkeys(ENDINGS, Fraction(0))
    going = {_powers(first, second): Fraction(1)}
    while going:
        later: dict[tuple[int, int], Fraction] = defaultdict(Fraction)
        for powers, reach in going.items():
            for (left, ending), chance in enumerate_rule(partial(_round, powers, length)).items():
                if ending:
                    endings[ending] += reach * chance
                else:
                    later[left] += reach * chance
        going = later
    return endings


def _raise(conflict: Conflict, fighter: Gloranthan, dice: _Noted) -> Result:
    power, race = fighter.sheet.stats["pow"], fighter.sheet.race
    at_limit = race is not None and power > race.pow[1]
    rises = conflict.forced == WINS if conflict.forced else not at_limit and dice.roll(6) > power
    working = f"Pow {power} is already above the racial range" if at_limit else f"needs more than Pow {power}"
    return Result(
        kind=ResultKind.RAISE,
        outcome=WINS if rises else LOSES,
        actors=(fighter.id,),
        sides=(Side(fighter.id, working),),
        faces=dice.faces,
        effects=(Effect(fighter.id, STAT + "pow", 1),) if rises else (),
        overridden=bool(conflict.forced),
    )


def _disengage(conflict: Conflict, fighter: Gloranthan, dice: _Noted) -> Result:
    free = conflict.forced == WINS if conflict.forced else dice.roll(6) >= ESCAPE_ON
    return Result(
        kind=ResultKind.DISENGAGE,
        outcome=WINS if free else LOSES,
        actors=(fighter.id,),
        faces=dice.faces,
        conditions=((fighter.id, ESCAPED),) if free else (),
        overridden=bool(conflict.forced),
    )


def resolve(conflict: Conflict, fighters: Mapping[CharacterId, Gloranthan], dice: Dice) -> Step:
    first, noted = fighters[conflict.attacker], _Noted(dice)
    second = first if conflict.defender is None else fighters[conflict.defender]
    if conflict.mode == "spirit":
        return _combat(conflict, first, second, noted)
    if conflict.mode == "spell":
        return Step(_cast(conflict, first, second, noted))
    if conflict.mode == "raise":
        return Step(_raise(conflict, first, noted))
    result = _disengage(conflict, first, noted)
    if result.outcome == LOSES and second is not first:  # held, so the struggle goes on
        return Step(result, then=Conflict(attacker=second.id, defender=first.id, mode="spirit"))
    return Step(result)


def reruled(result: Result, outcome: str, fighters: Mapping[CharacterId, Gloranthan]) -> Result:
    """Return the result of a spell, a spirit combat, an escape or a power raise, with another outcome."""
    first, last = fighters[result.actors[0]], fighters[result.actors[-1]]
    plain = replace(result, outcome=outcome, conditions=())
    if result.kind in (ResultKind.SPELL, ResultKind.OWN_SPELL) and outcome == WINS:
        spell = next((own for own in first.sheet.spells if own.name == result.subject and own.modifier), None)
        return replace(plain, conditions=((last.id, _lasting(spell, first)),) if spell else ())
    if result.kind == ResultKind.RAISE:
        return replace(plain, effects=(Effect(first.id, STAT + "pow", 1),) if outcome == WINS else ())
    if result.kind == ResultKind.DISENGAGE and outcome == WINS:
        return replace(plain, conditions=((first.id, ESCAPED),))
    if result.kind not in (ResultKind.SPIRIT, ResultKind.DESTRUCTION):
        return plain

    loser = last if outcome in (WINS, "destroys", "routs") else first
    lost = max((effect.amount for effect in result.effects if effect.track == POW_LOST), default=1)
    plain = replace(plain, effects=(Effect(loser.id, POW_LOST, lost),))
    if result.kind == ResultKind.DESTRUCTION or outcome in ("destroys", "destroyed"):
        return replace(plain, conditions=((loser.id, DESTROYED),))
    return replace(plain, conditions=((loser.id, ESCAPED),) if outcome in ENDINGS else ())
