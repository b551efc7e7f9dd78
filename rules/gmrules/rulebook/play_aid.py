"""A character's own chances with each of a rulebook's moves, for paper."""

from collections.abc import Mapping

from gmrules.character import Fighter, PlayTable
from gmrules.dice.exact import percent
from gmrules.errors import UserError
from gmrules.ids import TRIAL_ID
from gmrules.rulebook import moves
from gmrules.rulebook.characters import Actor, RulebookSheets
from gmrules.rulebook.move_words import MoveWords
from gmrules.rulebook.schema import Move
from gmrules.text import joined

_UNKNOWN = "?"


class MoveTables:
    """Tables of a character's chances with each move, given the usual answers and a starting-stats target."""

    def __init__(self, sheets: RulebookSheets, fighter: Actor) -> None:
        self._words = MoveWords(sheets.book)
        self._own = sheets.current(fighter)
        self._target = sheets.current(Fighter(TRIAL_ID, sheets.blank("")))

    def _chances(self, move: Move, answers: Mapping[str, str]) -> list[str]:
        asks = {key: answers.get(key, ask.usual) for key, ask in move.ask.items()}
        situation = moves.Situation(move, asks, self._own, self._target if move.against else self._own)
        try:
            return list(map(percent, moves.chances_of(situation).values()))
        except UserError:  # too costly, or dice that these stats make impossible
            return [_UNKNOWN] * len(move.outcomes)

    def _columns(self, move: Move) -> list[tuple[str, ...]]:
        """Return a column of chances for each stat that the move may use, or one if it offers no choice."""
        for key, ask in move.ask.items():
            if ask.stats:
                return [(self._words.title(stat), *self._chances(move, {key: stat})) for stat in ask.stats]
        return [("Chance", *self._chances(move, {}))]

    def _note(self, move: Move) -> str:
        varied = next((key for key, ask in move.ask.items() if ask.stats), None)
        assumed = [f"{key} {ask.usual}" for key, ask in move.ask.items() if key != varied]
        if move.against:
            assumed.append("a target with the starting stats")
        return joined(
            " ", self._words.dice(move), f"The chances are for {' and '.join(assumed)}." if assumed else ""
        )

    def in_full(self, move: Move) -> PlayTable:
        return PlayTable(
            move.name,
            tuple(zip(*self._words.columns(move), *self._columns(move), strict=True)),
            self._note(move),
        )

    def in_brief(self, all_moves: tuple[Move, ...]) -> PlayTable:
        rows = [("Move", "Chances")]
        for move in all_moves:
            usual = [self._words.title(str(ask.usual)) for ask in move.ask.values() if ask.stats]
            chances = zip(move.outcomes, self._chances(move, {}), strict=True)
            rows.append(
                (
                    joined(", ", move.name, *usual),
                    ", ".join(f"{one.title} {chance}" for one, chance in chances),
                )
            )
        return PlayTable("Chances", tuple(rows))
