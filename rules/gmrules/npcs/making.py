"""Making the characters that an order asks for."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from gmrules import belongings
from gmrules.character import Sheet
from gmrules.game.fields import ANY_WEAPON
from gmrules.game.instance import AnyGame
from gmrules.generation import PERSONAL, Randomness, Request, invent_name
from gmrules.npcs import terms
from gmrules.npcs.orders import Order, Thing
from gmrules.npcs.vocabulary import known_terms
from gmrules.text import capitalised, joined

_TRIES = 6
Ranges = Mapping[str, tuple[int, int]]


class Made(NamedTuple):
    sheet: Any
    things: tuple[str, ...] = ()  # possessions that the sheet has no place for


def emblem_of(game: AnyGame, sheet: Sheet, number: int) -> str:
    """Return a character's emblem. `number` chooses among the plain faces, if it comes to those."""
    return sheet.emblem or terms.emblem_for(sheet, game.wording.people_of(sheet), number, known_terms(game))


def _at_the_end(stats: dict[str, int], key: str, step: int, ranges: Ranges, settled: Collection[str]) -> None:
    """Make a stat higher than all that are like it, or with a `step` of -1 lower, changing little."""
    width = ranges[key][1] - ranges[key][0]
    rivals = [
        one
        for one, (low, high) in ranges.items()
        if one != key and width <= 2 * (high - low + 1) <= 4 * (width + 1)
    ]
    if not (free := [one for one in rivals if one not in settled]):
        return

    def fitted(stat: str, value: int) -> int:
        return min(max(value, ranges[stat][0]), ranges[stat][1])

    leader = max(free, key=lambda one: step * stats[one])
    if step * stats[leader] > step * stats[key]:
        stats[key], stats[leader] = fitted(key, stats[leader]), fitted(leader, stats[key])
    if any(step * stats[one] >= step * stats[key] for one in rivals):
        stats[key] = fitted(key, stats[key] + step)
    for one in free:
        if step * stats[one] >= step * stats[key]:
            stats[one] = fitted(one, stats[key] - step)


def _stats_for(game: AnyGame, sheet: Sheet, order: Order) -> dict[str, int]:
    stats, ranges = dict(sheet.stats), game.generator.usual_ranges(sheet)
    might = order.might or -("child" in sheet.marks)
    for key, (low, high) in ranges.items() if might and not sheet.pc else ():
        quarter = (high - low) // 4
        stats[key] = max(stats[key], high - quarter) if might > 0 else min(stats[key], low + quarter)
    best = order.best or ("" if order.request.role or order.template or might else order.leaning)
    if best in ranges and best != order.worst:
        _at_the_end(stats, best, 1, ranges, ())
    if order.worst in ranges:
        _at_the_end(stats, order.worst, -1, ranges, (best,))
    return stats


def _sentence(parts: Sequence[str]) -> str:
    return f"{capitalised(', '.join(parts)).rstrip('.')}." if parts else ""


def _equipped(game: AnyGame, sheet: Sheet, things: Sequence[Thing]) -> Made:
    held, before = [], sheet
    sheet = game.fields.disarmed(sheet) if any(thing.is_weapon for thing in things) else sheet
    sheet = game.fields.unarmoured(sheet) if any("Armour" in thing.like for thing in things) else sheet
    for thing in things:
        if belongings.is_a_sum(game.definition.coin, thing.name):
            held.append(thing.name)
            continue
        equipped = game.fields.with_thing(
            sheet, thing.name, (*thing.like, ANY_WEAPON) if thing.is_weapon else thing.like
        )
        sheet = equipped or sheet
        held += [thing.name] if not equipped or not game.fields.holds_things else []
    return Made(game.fields.as_skilled(sheet, before), tuple(held))


def _described(game: AnyGame, base: Sheet, order: Order) -> Made:
    sheet = replace(
        base,
        stats=_stats_for(game, base, order),
        look=joined(" ", _sentence(order.look), base.look),
        manner=joined(" ", _sentence(order.manner), base.manner),
        notes=joined("\n", *order.notes, base.notes),
    )
    if sheet.stats != base.stats:
        sheet = game.fields.completed(sheet, [order.best, order.worst])
    sheet = game.fields.disarmed(sheet) if order.is_unarmed else sheet
    is_a_new_beast = "beast" in sheet.marks and order.might >= 0 and not (order.sheet or order.template)
    teeth = [Thing(game.fields.natural_weapon, is_weapon=True)] if is_a_new_beast else []
    sheet, held = _equipped(game, sheet, order.things or [one for one in teeth if one.name])
    sheet = game.fields.read(sheet, order.fields) if order.fields else sheet
    if order.fields.keys() & sheet.stats.keys() and not (order.sheet or order.template):
        sheet = game.fields.completed(sheet, [order.best, order.worst, *order.fields])
    return Made(game.generator.as_asked(sheet, order.is_creature and not order.template), held)


def _generated(game: AnyGame, order: Order, request: Request, randomness: Randomness) -> Made:
    """Generate a character to fit the order. One that it leaves with a fault is tried a few times more."""
    base = game.generator.generate(request, randomness)
    made = _described(game, base, order)
    for _ in range(_TRIES if made.sheet != base else 0):
        if not game.faults(made.sheet):
            break
        again = game.generator.generate(
            request, Randomness(randomness.random.getrandbits(32)), base, ("name", *PERSONAL)
        )
        made = _described(game, again, order)
    return made


def make(
    game: AnyGame, order: Order, randomness: Randomness, template: Sheet | None = None
) -> Iterator[Made]:
    """Yield the characters of an order, not yet numbered. A template or stat line gives alike copies."""
    request, model = order.request, order.sheet or template
    if model:
        name = request.name or model.name or invent_name(game.content, randomness)
        role = joined(" ", request.own_role or request.role, model.role)
        model = replace(model, name=name, role=role, pc=request.pc)
    elif order.group:
        request = game.generator.for_group(request, randomness)
    number = randomness.random.getrandbits(16)
    for _ in range(order.number):
        sheet, held = (
            _described(game, model, order) if model else _generated(game, order, request, randomness)
        )
        number += not order.group
        yield Made(replace(sheet, emblem=emblem_of(game, sheet, number)), held)


def rerolled(game: AnyGame, sheet: Sheet, field: str, randomness: Randomness) -> Sheet:
    """Return a sheet with one field made up again: the name, the stats, or one of `PERSONAL`."""
    generator = game.generator
    locked = [key for key, rests_on in generator.locks().items() if field not in (key, *rests_on)]
    request, new = Request(kind=generator.kind_of(sheet), pc=sheet.pc), sheet
    for _ in range(_TRIES):
        new = generator.generate(request, randomness, sheet, locked)
        if getattr(new, field) != getattr(sheet, field):
            break
    changed: Sheet = generator.as_asked(replace(sheet, **{field: getattr(new, field)}), False)
    return changed
