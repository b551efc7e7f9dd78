"""The tables of odds under a conflict, each worked out by running the rule itself."""

from fractions import Fraction
from functools import cache, partial

from gmrules.dice.exact import percent
from gmrules.dice.sources import enumerate_rule
from gmrules.glorantha import conflict
from gmrules.glorantha.spirit import ENDINGS
from gmscreen.ui.widgets.matrix import Cell, Matrix

MARGINS = (2, 1, 0, -1, -2)
_ROWS = ("Ahead 2+", "Ahead 1", "Level", "Behind 1", "Behind 2+")
_TITLES = dict(
    zip(conflict.OUTCOMES, ("Wins clean", "Wins wounded", "Loses, wounding", "Loses"), strict=True)
)
_PLAIN = {conflict.WINS: "Wins", conflict.LOSES: "Loses"}
_ENDING_TITLES = dict(zip(ENDINGS, ("Destroys", "Drives off", "Escapes", "Is destroyed"), strict=True))


def outcome_titles(wounding: bool) -> dict[str, str]:
    return _TITLES if wounding else _PLAIN


def _row_of(margin: int) -> int:
    return MARGINS.index(min(max(margin, -2), 2))


def _faces_note(faces: list[int]) -> str:
    if not faces:
        return "no roll"
    if len(faces) == 1:
        return f"d6: {faces[0]}"
    return f"d6: {faces[0]}–{faces[-1]}"


@cache
def _cells(narrow: str, wounding: bool) -> list[list[Cell]]:
    rows = []
    for margin in MARGINS:
        ways = enumerate_rule(partial(conflict.compare, margin, narrow=narrow))
        cells = []
        for outcome in outcome_titles(wounding):
            own = {
                faces: p
                for (found, faces), p in ways.items()
                if (found if wounding else conflict.bloodless(found)) == outcome
            }
            faces = sorted(face for rolled in own for face in rolled)
            chance = sum(own.values(), Fraction(0))
            cells.append(Cell(chance=percent(chance), note=_faces_note(faces)) if own else Cell())
        rows.append(cells)
    return rows


def show_margins(matrix: Matrix, narrow: str, wounding: bool, margin: int | None) -> None:
    matrix.show_table(
        columns=list(outcome_titles(wounding).values()),
        rows=_ROWS,
        cells=_cells(narrow, wounding),
        live=-1 if margin is None else _row_of(margin),
    )


def show_chances(matrix: Matrix, title: str, chances: dict[str, Fraction], names: dict[str, str]) -> None:
    """Show the chances of a conflict of Pow as a one-row table."""
    names = _ENDING_TITLES if ENDINGS[0] in chances else names
    cells = [
        Cell(title="", chance=percent(chances[key]), note=str(chances[key])[:24]) if chances else Cell()
        for key in names
    ]
    matrix.show_table(columns=list(names.values()), rows=(title,), cells=[cells])
