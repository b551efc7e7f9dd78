"""A rulebook's formulas and moves in words, for those who haven't read its file."""

import re

from gmrules.rulebook.questions import questions_of
from gmrules.rulebook.schema import COUNTER, MODIFIER, Move, Outcome, Rulebook, title_of
from gmrules.text import capitalised, joined

_SIGNS = {">=": "≥", "<=": "≤", "==": "=", "!=": "≠", "*": "×"}
_OWNERS = {"a": "your ", "b": "their ", None: ""}
_SUBJECTS = {"a": "you", "b": "they"}


class MoveWords:
    """A describer of a rulebook's moves, in which whoever acts is "you" and the target is "they"."""

    def __init__(self, book: Rulebook, with_secrets: bool = False) -> None:
        self._book, self._with_secrets = book, with_secrets

    def title(self, key: str) -> str:
        return self._book.title_for(key)

    def formula(self, source: object) -> str:
        """Return a formula in words, with "your Might" for a.might and each value named as on a sheet."""
        on_sheets = {*self._book.stats, *self._book.derived, *self._book.tracks}

        def name(found: re.Match[str]) -> str:
            owner, key = found.groups()
            if owner and key == MODIFIER:
                return f"{_OWNERS[owner]}conditions"
            return _OWNERS[owner] + (self.title(key) if key in on_sheets else key)

        signed = re.sub(r"[<>=!]=|\*", lambda found: _SIGNS[found[0]], str(source))
        return re.sub(r"(?<=\w)\.(?=\w)", " ", re.sub(r"\b(?:([ab])\.)?(\w+)", name, signed))

    def _verb(self, track: str, sign: int) -> str:
        own = self._book.all_tracks.get(track)
        return "lose" if sign > 0 else "gain" if own and own.fills else "regain"

    def _then(self, outcome: Outcome) -> str:
        changes = (
            f"{_SUBJECTS[who]} {self._verb(track, sign)} {self.title(track)}: {self.formula(amount)}"
            for who, track, amount, sign in outcome.changes()
        )
        conditions = (
            f"{_SUBJECTS[who]} are {condition.as_typed}"
            for who, condition in outcome.conditions()
            if self._with_secrets or not condition.secret
        )
        after = (
            *(
                f"{_SUBJECTS[who]} {'have' if state == 'fled' else 'are'} {state}"
                for who, state in outcome.states
            ),
            outcome.table and f"roll on {outcome.table}",
            outcome.then and ("they attack at once" if outcome.then == COUNTER else f"then {outcome.then}"),
            outcome.offers and f"you may {outcome.offers}",
        )
        return capitalised(joined("; ", *changes, *conditions, *after))

    def columns(self, move: Move) -> list[tuple[str, ...]]:
        """Return the columns of a table of a move's outcomes, each starting with its heading."""
        when = ("otherwise" if one.when is None else self.formula(one.when) for one in move.outcomes)
        columns = [("Outcome", *(one.title for one in move.outcomes)), ("When", *when)]
        if any(then := list(map(self._then, move.outcomes))):
            columns.append(("Then", *then))
        return columns

    def _throw(self, notation: str) -> str:
        if pool := re.fullmatch(r"(.*d\d+) ?>= ?(\d+)", notation):
            return f"how many of {self.formula(pool[1])} show {pool[2]} or more"
        return self.formula(notation)

    def dice(self, move: Move) -> str:
        dice = (f"{title_of(key)} is {self._throw(notation)}." for key, notation in move.dice.items())
        return " ".join(
            (*dice, *(f"{title_of(key)} is {self.formula(own)}." for key, own in move.let.items()))
        )

    def questions(self, move: Move) -> str:
        return " ".join(f"Choose {one.key}: {one.in_words()}." for one in questions_of(self._book, move))
