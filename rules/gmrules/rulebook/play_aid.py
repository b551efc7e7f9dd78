"""A character's own chances with each of a rulebook's moves, for paper."""

from collections.abc import Mapping

from gmrules.character import Fighter, PlayTable
from gmrules.dice.exact import percent
from gmrules.errors import UserError
from gmrules.ids import TRIAL_ID
from gmrules.rulebook import moves, situations
from gmrules.rulebook.characters import Actor, RulebookSheets
from gmrules.rulebook.move_words import MoveWords
from gmrules.rulebook.schema import Move
from gmrules.text import joined

_UNKNOWN = "?"
_MOST_COLUMNS, _MOST_ENTRIES = 6, 3


class MoveTables:
    """Tables of a character's chances with each move, given the usual answers and a starting-stats target."""

    def __init__(self, sheets: RulebookSheets, fighter: Actor) -> None:
        self._words = MoveWords(sheets.book)
        # A reference in the author's words says more to a player than the formulas would.
        self._with_formulas = sheets.book.format == 1 or not sheets.book.reference
        self._sheets, self._actors = sheets, (fighter, Fighter(TRIAL_ID, sheets.blank("")))

    def _chances(self, move: Move, answers: Mapping[str, str]) -> list[str]:
        try:
            situation = situations.set_up(self._sheets, move, answers, self._actors)
            return list(map(percent, moves.chances_of(situation).values()))
        except UserError:  # too costly, or dice that these stats make impossible
            return [_UNKNOWN] * len(move.outcomes)

    def _columns(self, move: Move) -> list[tuple[str, ...]]:
        """Return a column of chances for each stat or entry that the move may use, or else just one."""
        key, answers = self._varied(move)
        return [(title, *self._chances(move, {key: answer})) for answer, title in answers.items()]

    def _varied(self, move: Move) -> tuple[str, dict[str, str]]:
        """Return the question that the columns answer, and each answer's heading."""
        for key, ask in move.ask.items():
            if ask.stats:
                return key, {stat: self._words.title(stat) for stat in ask.stats[:_MOST_COLUMNS]}
            own = situations.entries_for(self._sheets, ask, self._actors) if ask.listing else {}
            if own and ask.whose == "a":
                return key, {words: own[words].name for words in list(own)[:_MOST_ENTRIES]}
        return "", {"": "Chance"}

    def _note(self, move: Move) -> str:
        varied, _ = self._varied(move)
        assumed = [
            f"{ask.title(key)} ({self._words.title(str(ask.usual)) if ask.stats else ask.usual})"
            for key, ask in move.ask.items()
            if key != varied and not ask.listing
        ]
        if move.against:
            assumed.append("a target with the starting stats")
        dice = self._words.dice(move) if self._with_formulas else ""
        return joined(" ", dice, f"Assumed: {', '.join(assumed)}." if assumed else "")

    def in_full(self, move: Move) -> PlayTable:
        words, chances = self._words.columns(move), self._columns(move)
        columns = (*words, *chances) if self._with_formulas else (("", *words[0][1:]), *chances)
        is_shorter_across = not self._with_formulas and len(chances) < len(move.outcomes)
        rows = columns if is_shorter_across else tuple(zip(*columns, strict=True))
        return PlayTable(move.name, rows, self._note(move))

    def in_brief(self, all_moves: tuple[Move, ...]) -> PlayTable:
        rows = [("Move", "Chances")]
        for move in all_moves:
            key, answers = self._varied(move)
            choice = key and situations.usual_choice(self._sheets, move.ask[key], self._actors)
            usual = [answers.get(choice) or next(iter(answers.values()))] if key else []
            chances = zip(move.outcomes, self._chances(move, {}), strict=True)
            rows.append(
                (
                    joined(", ", move.name, *usual),
                    ", ".join(f"{one.title} {chance}" for one, chance in chances),
                )
            )
        return PlayTable("Chances", tuple(rows))
