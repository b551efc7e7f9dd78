"""What is probably wrong with a rulebook that reads without error."""

import re
from random import Random

from gmrules import UserError
from gmrules.character import Fighter
from gmrules.dice import TooCostly
from gmrules.errors import quoted
from gmrules.forecast.duel import MAX_HEALTH
from gmrules.ids import CharacterId
from gmrules.npcs.stat_lines import read_stat_line
from gmrules.rulebook import moves, situations
from gmrules.rulebook.characters import Actor, RulebookSheets
from gmrules.rulebook.conflict import RulebookConflict
from gmrules.rulebook.entries import Listed, ListReader
from gmrules.rulebook.game import RulebookGame, rules_of
from gmrules.rulebook.mentions import is_a_mention
from gmrules.rulebook.moves import Scope
from gmrules.rulebook.questions import questions_of
from gmrules.rulebook.schema import Move
from gmrules.rulebook.sheet import RulebookSheet
from gmrules.text import listed

_TRIALS = 150
_COSTLY_TRIALS = 2  # that are passed over, since a made-up weapon may roll 60d60
_MENTIONED = 0.2  # the share of trials in which a character has any one condition or trait


def _trial_entry(reader: ListReader, random: Random) -> Listed:
    made_up = {key: random.choice((0, 1, 2, 6, 20, 60)) for key in reader.listing.numbers}
    entry = random.choice((*reader.known.values(), Listed("Trial", made_up)))
    return entry._replace(numbers=made_up) if entry.group else entry


def _trial_actor(sheets: RulebookSheets, random: Random, number: int) -> Actor:
    """Return a random character, often with values at the ends of their ranges, where rare outcomes lie."""

    def within(low: int, high: int) -> int:
        return random.choice((low, high, random.randint(low, high)))

    stats = {key: within(*stat.range) for key, stat in sheets.book.stats.items()}
    lists = {
        key: tuple(reader.in_words(_trial_entry(reader, random)) for _ in range(random.choice((0, 1, 3, 8))))
        for key, reader in sheets.lists.items()
    }
    sheet = RulebookSheet(name="", stats=stats, lists=lists)
    most = sheets.values(sheet)
    return Fighter(
        CharacterId(number),
        sheet,
        {sheets.stored_as(key): within(0, most[key]) for key in sheets.tracks},
    )


def _never_seen(rules: RulebookConflict, move: Move) -> list[str]:
    random, unseen, cases = Random(0), {outcome.id: outcome.title for outcome in move.outcomes}, 0
    costly = 0

    def seen(scope: Scope) -> str:
        nonlocal cases
        cases += 1
        return scope.outcome().id

    for _ in range(_TRIALS):
        actors = [_trial_actor(rules.sheets, random, number) for number in (1, 2)]
        offered = {
            one.key: one.offered(rules.sheets, actors) for one in questions_of(rules.sheets.book, move)
        }
        if not all(offered.values()):
            continue
        asks = {key: random.choice(answers).typed for key, answers in offered.items()}
        last = {key: random.choice((-6, -2, -1, 0, 1, 2, 6, 20)) for key in move.inherited}
        situation = situations.set_up(rules.sheets, move, asks, actors, last)
        names = sorted(filter(is_a_mention, situation.known))  # a set's order differs from run to run
        mentions = {name: int(random.random() < _MENTIONED) for name in names}
        so_far = cases
        try:
            for outcome in moves.exactly(situation._replace(known={**situation.known, **mentions}), seen):
                unseen.pop(outcome, None)
        except TooCostly:
            if (costly := costly + 1) > _COSTLY_TRIALS:
                raise
            cases = so_far
        if not unseen or cases > moves.MAX_CASES:
            break
    return list(unseen.values())


def warnings(game: RulebookGame) -> list[str]:
    rules, found = rules_of(game), []
    for move in rules.sheets.book.moves:
        filled = ["a", "b", *move.ask, *move.dice, *move.let]
        found += [
            f"In {move.name}, {quoted(f'{{{blank}}}')} will be logged as it is: "
            f"only {listed([f'{{{name}}}' for name in (filled[:2] if escape else filled)])} are filled in."
            for outcome in move.outcomes
            for escape, blank in re.findall(r"(\\?)\{([^{}]*)\}", outcome.says)
            if escape or blank not in filled
        ]
        try:
            found += [
                f"In {move.name}, {quoted(title)} can never happen, for any characters that were tried."
                for title in _never_seen(rules, move)
            ]
        except UserError as error:
            found.append(f"In {move.name}: {error}")
    given = (one for move in rules.sheets.book.moves for own in move.outcomes for _, one in own.conditions())
    if (idle := next((one for one in given if one.modifier), None)) and not rules.reads_modifiers():
        found.append(
            f"{quoted(idle.as_typed)} changes no roll, since no move reads a.modifier or b.modifier."
        )
    usual = rules.sheets.values(rules.sheets.blank(""))
    found += [
        f"The track {key} is over {MAX_HEALTH:,}, so it prints as a number and its duels are only simulated."
        for key in rules.sheets.tracks
        if usual[key] > MAX_HEALTH
    ]
    for line in rules.sheets.book.templates:
        read = read_stat_line(game, line)
        found += read.warnings if read else [f"The template {quoted(line)} is not a stat line."]
    if rules.sheets.book.attack and not rules.can_be_won():
        found.append("No track has `down = true`, so no fight can be won.")
    return found
