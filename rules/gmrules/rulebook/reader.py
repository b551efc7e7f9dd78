"""Reading a rulebook, and saying on which line it goes wrong."""

import re
import tomllib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from graphlib import CycleError, TopologicalSorter

import msgspec

from gmrules.content import NameList, PhraseList, read_items
from gmrules.dice import parse
from gmrules.errors import UserError, quoted
from gmrules.generation import PERSONAL
from gmrules.matching import did_you_mean, fold
from gmrules.rulebook import dice_templates, schema
from gmrules.rulebook.formulas import compiled
from gmrules.rulebook.schema import Move, Rulebook, Source

FORMAT = 1
MAX_LENGTH = 100_000
MODIFIER = "modifier"  # the sum of a character's conditions' modifiers
_KEY = re.compile(r"[^\W\d]\w{0,39}")
_DEEP_KEY = re.compile(r"""(?:\.[ \t"']{0,9}[\w-]{1,200}[ \t"']{0,9}){30}""")
_FORMULA_WORDS = ("and", "or", "not", "if", "min", "max", "abs", "ceil")
_SHEET_KEYS = ("name", "pc", "role", "alias", "kind", "notes", "player", "address", "possessions", *PERSONAL)
_COPYING_FAULTS = (
    (r"^\s*```", " Take out the ``` lines around it."),
    ("^[^\"']*\xa0", " The line has a no-break space, as from a web page. Type its spaces again."),
    (r"[=\[,]\s*[“”‘’]", " Use straight quotes, not curly ones."),
)
_TABLES = (Rulebook, schema.Stat, schema.Track, schema.Ask, schema.Outcome, Move, schema.WrittenKind)


class RulebookError(UserError):
    def __init__(self, message: str, line: int) -> None:
        super().__init__(f"Line {line}: {message}")
        self.line = line


def _line_of(text: str, *landmarks: object) -> int:
    """Return the last landmark's line number, finding each after the one before and outside comments."""
    text, place = re.sub(r"(?m)^[ \t]*#.*", "", text), 0
    for landmark in map(str, landmarks):
        found = re.compile(rf"(?<!\w){re.escape(landmark[:500])}(?!\w)").search(text, place)
        place = found.start() if found else place
    return text.count("\n", 0, place) + 1


def _misshapen(text: str, data: object, error: Exception) -> RulebookError:
    message, _, where = str(error).partition(" - at ")
    landmarks: list[object] = []
    for key, index in re.findall(r"\.(\w+)|\[(\d+)\]", where):
        if key and isinstance(data, dict):
            data = data.get(key)
        elif index and isinstance(data, list) and isinstance(data := data[int(index)], dict):
            key = data.get("name") or data.get("id") or ""
        landmarks += [key] if key else []
    if unknown := re.search("unknown field `(.*)`", message):
        known = {name for table in _TABLES for name in table.__struct_fields__}
        hint = did_you_mean(unknown[1], sorted(known - {unknown[1]}))
        message = f"There is no key {quoted(unknown[1])} here.{hint}"
        return RulebookError(message, _line_of(text, *landmarks, unknown[1]))
    for jargon, plain in (
        ("Object missing required field", "This needs"),
        ("`str`", "text"),
        ("`int`", "a whole number"),
    ):
        message = message.replace(jargon, plain)
    about = f"{landmarks[-1]}: " if landmarks else ""
    return RulebookError(f"{about}{message}.", _line_of(text, *landmarks))


def _not_toml(text: str, error: ValueError) -> RulebookError:
    lines, found = text.split("\n"), re.search(r"line (\d+)", str(error))
    number = min(int(found[1]), len(lines)) if found else len(lines)
    hints = (hint for marks, hint in _COPYING_FAULTS if re.search(marks, lines[number - 1]))
    return RulebookError(f"This is not TOML: {str(error).partition(' (at ')[0]}.{next(hints, '')}", number)


def read(text: str) -> Rulebook:
    if len(text) > MAX_LENGTH:
        raise UserError(f"A rulebook can't be over {MAX_LENGTH:,} characters.")
    try:
        if _DEEP_KEY.search(text):  # the TOML reader's time grows with the square of its length
            raise RecursionError
        data = tomllib.loads(text.removeprefix("\ufeff"))
    except RecursionError:
        raise RulebookError("It nests too deeply.", 1) from None
    except ValueError as error:
        raise _not_toml(text, error) from None
    if isinstance(written := data.get("format"), int) and written != FORMAT:
        raise RulebookError(
            f"This version reads only rulebooks of format {FORMAT}.", _line_of(text, "format")
        )
    try:
        book = msgspec.convert(data, Rulebook)
    except msgspec.ValidationError as error:
        raise _misshapen(text, data, error) from None
    _Checker(text, book).check()
    return book


def names_in(formula: Source | None) -> frozenset[str]:
    return compiled(formula).names if isinstance(formula, str) else frozenset()


def _known(name: str, known: Collection[str], noun: str) -> None:
    if name not in known:
        raise UserError(f"There is no {noun} {quoted(name)}.{did_you_mean(name, sorted(known))}")


def _uses_only(formula: Source | None, known: Collection[str]) -> None:
    for name in sorted(names_in(formula)):
        if name not in known and f"a.{name}" in known:
            raise UserError(f"Say whose {quoted(name)} it is. Did you mean “a.{name}”?")
        _known(name, known, "value called")


def _check_notation(notation: str, known: Collection[str]) -> None:
    try:
        parse(notation)
    except UserError:
        if bare := next((word for word in re.findall(r"[\w.]+", notation) if word in known), None):
            raise UserError(f"In dice, a value goes in brackets: ({bare}).") from None
        raise


def _in_order(low: int, high: int, start: object = None) -> None:
    if low > high or (start is not None and not (isinstance(start, int) and low <= start <= high)):
        raise UserError("A range goes from low to high, and `start` is a number inside it.")


class _Checker:
    def __init__(self, text: str, book: Rulebook) -> None:
        self._text, self._book = text, book
        self._values = [*book.stats, *book.derived, *book.tracks]

    @contextmanager
    def _at(self, *landmarks: object) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            raise RulebookError(str(error), _line_of(self._text, *landmarks)) from None

    def _check_keys(self, keys: list[str], *landmarks: object) -> None:
        for key in keys:
            with self._at(*landmarks, key):
                if not _KEY.fullmatch(key) or key != key.lower() or key in _FORMULA_WORDS:
                    raise UserError(
                        f"{quoted(key)} won't do as a key. Use a word of your own, in small letters."
                    )
                if keys.count(key) > 1:
                    raise UserError(f"{quoted(key)} is the key of two things.")

    def check(self) -> None:
        book = self._book
        self._check_keys(self._values)
        self._check_stats()
        formulas = {**book.derived, **{key: track.max for key, track in book.tracks.items()}}
        for key, formula in (*formulas.items(), *book.checks.items()):
            with self._at(key, formula):
                _uses_only(formula, self._values)
        try:
            TopologicalSorter({key: names_in(formula) for key, formula in formulas.items()}).prepare()
        except CycleError as error:
            loop = error.args[1]
            with self._at(formulas[loop[0]]):
                raise UserError(f"These go round in a loop: {' → '.join(loop)}.") from None
        for move in book.moves:
            self._check_move(move)
        with self._at("names" if book.names else "phrases"):
            read_items({"names": book.names, "phrases": book.phrases}, (NameList, PhraseList))

    def _check_stats(self) -> None:
        for key, stat in self._book.stats.items():
            with self._at("stats", key):
                if key in _SHEET_KEYS:
                    raise UserError(
                        f"Every character already has {quoted(key)}, so a stat needs another key."
                    )
                _in_order(*stat.range, stat.start)
                parse(stat.roll or "1")
        for kind in self._book.kinds:
            for key, limits in kind.ranges.items():
                with self._at(kind.name, key):
                    _known(key, self._book.stats, "stat")
                    _in_order(*limits)

    def _check_move(self, move: Move) -> None:
        sides = "ab" if move.against else "a"
        known = {f"{who}.{key}" for who in sides for key in (*self._values, MODIFIER)}
        self._check_keys([*move.ask, *move.dice], "moves", move.name)
        with self._at("moves", move.name):
            if sum(fold(other.name) == fold(move.name) for other in self._book.moves) > 1:
                raise UserError(f"Two moves are called {quoted(move.name)}.")
        for key, ask in move.ask.items():
            with self._at("moves", move.name, key):
                for stat in (*ask.stats, str(ask.usual)) if ask.stats else ():
                    _known(stat, self._values, "stat")
                _in_order(*ask.range, None if ask.stats else ask.start)
            known |= {f"{who}.{key}" for who in sides} if ask.stats else {key}
        for key, template in move.dice.items():
            with self._at("moves", move.name, template):
                for formula in dice_templates.pieces(template)[1::2]:
                    _uses_only(formula, known)
                _check_notation("6".join(dice_templates.pieces(template)[::2]), known)
            known.add(key)
        for outcome in move.outcomes:
            with self._at("moves", move.name, f'"{outcome.id}"'):
                self._check_outcome(move, outcome, known)

    def _check_outcome(self, move: Move, outcome: schema.Outcome, known: set[str]) -> None:
        if (outcome.when is None) != (outcome is move.outcomes[-1]):
            raise UserError("Every outcome needs a `when`, but for the last, which must have none.")
        if sum(other.id == outcome.id for other in move.outcomes) > 1:
            raise UserError(f"Two outcomes have the id {quoted(outcome.id)}.")
        has_target = (
            outcome.then or "{b}" in outcome.says or "b" in (*outcome.lose, *outcome.gain, *outcome.condition)
        )
        if has_target and not move.against:
            raise UserError("This needs a target, b. Give the move `against = true`.")
        _uses_only(outcome.when, known)
        for _, track, formula, _ in outcome.changes():
            _known(track, self._book.tracks, "track")
            _uses_only(formula, known)
