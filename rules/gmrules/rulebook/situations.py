"""Setting a move up: the answers that it may have, and the values that follow from them."""

from collections.abc import Mapping, Sequence

from gmrules.errors import UserError
from gmrules.matching import find, split_list, whole_number
from gmrules.rulebook.characters import Actor, RulebookSheets, actor_of
from gmrules.rulebook.entries import Listed
from gmrules.rulebook.moves import Answers, Situation
from gmrules.rulebook.schema import LAST, Ask, Move, Rulebook


def entries_for(sheets: RulebookSheets, ask: Ask, actors: Sequence[Actor]) -> dict[str, Listed]:
    """Return the entries that may answer a question, by their words. The first is the usual answer."""
    reader, sheet = sheets.lists[ask.listing], actor_of(ask.whose, actors).sheet
    own = [entry._replace(copies=1) for entry in sheets.entries(sheet, ask.listing)]
    others: list[Listed] = []
    if ask.untrained:
        names = {entry.known for entry in own if not ask.number or entry.numbers[ask.number] > 0}
        others += (entry for entry in reader.known.values() if entry.known not in names)
    if ask.only:
        own, others = ([one for one in part if one.known in ask.only] for part in (own, others))
        others.sort(key=lambda entry: ask.only.index(entry.known))
    if ask.number:
        own = [entry for entry in own if entry.numbers[ask.number] > 0]
        own.sort(key=lambda entry: -entry.numbers[ask.number] * _dice_in(sheets, ask, entry))
    others += [] if ask.otherwise is None else [reader.written(ask.otherwise)]
    return {reader.in_words(entry): entry for entry in (*own, *others)}


def _dice_in(sheets: RulebookSheets, ask: Ask, entry: Listed) -> int:
    """Return how many dice the asked number stands for, so that 2d6 is picked before d8."""
    return entry.numbers.get(sheets.book.lists[ask.listing].numbers[ask.number].count, 1)


def usual_choice(sheets: RulebookSheets, ask: Ask, actors: Sequence[Actor]) -> str:
    """Return the stat or option to use if none is picked."""
    if not (ask.best and ask.stats):
        return str(ask.usual)
    return max(ask.stats, key=sheets.values(actor_of(ask.whose, actors).sheet).__getitem__)


def read_answers(
    sheets: RulebookSheets, move: Move, typed: str, actors: Sequence[Actor]
) -> dict[str, int | str]:
    """Parse answers such as "edge=2, stat=grace, weapon=Spear"."""
    answers: dict[str, int | str] = {}
    for pair in split_list(typed):
        name, _, value = pair.partition("=")
        key = find(name, move.ask, lambda key: (key,), f"question in {move.name}")
        ask = move.ask[key]
        if ask.listing:
            entries = entries_for(sheets, ask, actors).items()
            answers[key], _ = find(value, entries, lambda one: (one[0], one[1].name), key)
        elif ask.choices:
            answers[key] = find(value, ask.choices, lambda one: (one,), "stat" if ask.stats else key)
        else:
            answers[key] = whole_number(value, key, *ask.range)
    return answers


def set_up(
    sheets: RulebookSheets,
    move: Move,
    asks: Answers,
    actors: Sequence[Actor],
    last: Mapping[str, int] | None = None,
) -> Situation:
    """Return a move's situation, using the usual answer for any that is missing or no longer allowed."""
    sides = {"a": sheets.current(actors[0]), "b": sheets.current(actors[-1])}
    answers: dict[str, int | str] = {}
    stats: dict[str, str] = {}
    known = {LAST + key: (last or {}).get(key, 0) for key in move.inherited}
    for key, ask in move.ask.items():
        given = asks.get(key)
        if ask.listing:
            if not (entries := entries_for(sheets, ask, actors)):
                name = actor_of(ask.whose, actors).sheet.name
                wanted = f" with {ask.number}" if ask.number else ""
                raise UserError(
                    f"{name} has nothing{wanted} in {sheets.book.title_for(ask.listing)} for {move.name}."
                )
            answers[key] = words = str(given) if given in entries else next(iter(entries))
            known |= {f"{key}.{number}": value for number, value in entries[words].numbers.items()}
            if named := sheets.book.stats_named(ask):
                stats[key] = entries[words].group if entries[words].group in named else named[0]
        elif ask.choices:
            answers[key] = choice = str(given) if given in ask.choices else usual_choice(sheets, ask, actors)
            known |= {key: ask.options[choice]} if ask.options else {}
            stats |= {key: choice} if ask.stats else {}
        else:
            answers[key] = known[key] = given if isinstance(given, int) else int(ask.usual)
    for name, who, key in sheet_names(move, stats):
        known[name] = sides[who][key]
    return Situation(move, answers, known, stats)


def sheet_names(move: Move, stats: Mapping[str, str]) -> list[tuple[str, str, str]]:
    """Return each name that a move reads from a sheet, with whose it is and its key there."""
    names = sorted(name for name in move.names_read if name.startswith(("a.", "b.")))
    return [(name, name[0], stats.get(name[2:], name[2:])) for name in names]


def usually_read(book: Rulebook, move: Move) -> set[tuple[str, str]]:
    """Return (a or b, key) for all that a move may read from the sheets, given its usual answers."""
    return {(who, own) for _, who, key in sheet_names(move, {}) for own in book.keys_behind(move, key)}


def usually_changed(book: Rulebook, move: Move) -> list[tuple[str, str, int]]:
    """Return (a or b, track, sign) for each change that a move may make, given its usual answers."""
    changes = (change for outcome in move.outcomes for change in outcome.changes())
    return [(who, own, sign) for who, key, _, sign in changes for own in book.keys_behind(move, key)]
