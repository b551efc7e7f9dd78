"""A character's own chances with each of a rulebook's moves, for paper."""

from gmrules.character import Fighter, PlayTable
from gmrules.dice.exact import percent
from gmrules.errors import UserError
from gmrules.ids import TRIAL_ID
from gmrules.rulebook import moves, situations
from gmrules.rulebook.characters import Actor, RulebookSheets
from gmrules.rulebook.move_words import MoveWords
from gmrules.rulebook.questions import EntryQuestion, Question, questions_of
from gmrules.rulebook.schema import Move
from gmrules.text import joined

_UNKNOWN = "?"
_MOST_COLUMNS, _MOST_ENTRIES = 6, 3


class MoveTables:
    """Tables of a character's chances with each move, given the usual answers and a starting-stats target."""

    def __init__(self, sheets: RulebookSheets, fighter: Actor) -> None:
        self._words = MoveWords(sheets.book)
        # A reference in the author's words says more to a player than the formulas would.
        self._with_formulas = sheets.book.formulas_on_sheets or not sheets.book.reference
        self._sheets, self._actors = sheets, (fighter, Fighter(TRIAL_ID, sheets.blank("")))

    def _chances(self, move: Move, answers: moves.Answers) -> list[str]:
        try:
            situation = situations.set_up(self._sheets, move, answers, self._actors)
            return list(map(percent, moves.chances_of(situation).values()))
        except UserError:  # too costly, or dice that these stats make impossible
            return [_UNKNOWN] * len(move.outcomes)

    def _columns(self, move: Move) -> list[tuple[str, ...]]:
        """Return a column of chances for each stat or entry that the move may use, or else just one."""
        if not (varied := self._varied(move)):
            return [("Chance", *self._chances(move, {}))]
        most = _MOST_ENTRIES if isinstance(varied, EntryQuestion) else _MOST_COLUMNS
        answers = varied.offered(self._sheets, self._actors)[:most]
        return [(one.short, *self._chances(move, {varied.key: one.typed})) for one in answers]

    def _varied(self, move: Move) -> Question | None:
        """Return the question that the columns answer."""
        asked = questions_of(self._sheets.book, move)
        return next((one for one in asked if one.is_own and one.offered(self._sheets, self._actors)), None)

    def _note(self, move: Move) -> str:
        varied = self._varied(move)
        assumed = [
            f"{one.title} ({one.answer(self._sheets, self._actors).short})"
            for one in questions_of(self._sheets.book, move)
            if one.key != (varied and varied.key) and not isinstance(one, EntryQuestion)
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
            varied = self._varied(move)
            usual = [varied.answer(self._sheets, self._actors).short] if varied else []
            chances = zip(move.outcomes, self._chances(move, {}), strict=True)
            rows.append(
                (
                    joined(", ", move.name, *usual),
                    ", ".join(f"{one.title} {chance}" for one, chance in chances),
                )
            )
        return PlayTable("Chances", tuple(rows))
