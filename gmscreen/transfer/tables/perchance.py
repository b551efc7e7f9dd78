"""Perchance's lists: a name at the margin, with its items indented below it. "wren^3" has a weight."""

import re
from collections.abc import Sequence
from itertools import pairwise

from gmscreen.transfer.tables.drafts import Draft, DraftRow

_NAME = re.compile(r"[\w$][\w -]{0,99}")
_WEIGHT = re.compile(r"\^ ?([\d./]{1,11})$")
_REFERENCE = re.compile(r"(?<!\[)\[(\w{1,100})(?:\.\w{1,30}){0,5}\]")


def _meant(lines: Sequence[str]) -> list[tuple[int, str]]:
    uncommented = (
        (number, re.split(r"(?:^|\s)//", line, maxsplit=1)[0].rstrip())
        for number, line in enumerate(lines, 1)
    )
    return [(number, line) for number, line in uncommented if line.strip()]


def looks_like_perchance(lines: Sequence[str]) -> bool:
    texts = [line for _, line in _meant(lines)]
    indented = [line.strip() for line in texts if line[0] in " \t"]
    names = [line for line, below in pairwise(texts) if line[0] not in " \t" and below[0] in " \t"]
    is_keyed = any(re.match(r"\d+[-–.:)\s]|[-*•] ", line) for line in indented[:1])
    others = sum(" = " not in line for line in texts) - len(indented) - len(names)
    return (
        bool(names)
        and len(indented) > len(names)
        and not (is_keyed or others)
        and all(map(_NAME.fullmatch, names))
    )


def drafts_in_perchance(lines: Sequence[str]) -> list[Draft]:
    """Return a draft for each Perchance list, including each item that has items of its own."""
    meant = [(number, len(line) - len(line.lstrip()), line.strip()) for number, line in _meant(lines)]
    drafts: list[Draft] = []
    open_lists: list[tuple[int, Draft]] = []
    for (number, depth, text), (_, next_depth, _) in pairwise([*meant, (0, 0, "")]):
        while open_lists and open_lists[-1][0] >= depth:
            open_lists.pop()
        weight = _WEIGHT.search(text[-14:])
        words = text.removesuffix(weight[0]).strip() if weight else text
        if open_lists:
            result = f"[[{words}]]" if next_depth > depth else _REFERENCE.sub(r"[[\1]]", words)
            open_lists[-1][1].rows.append(DraftRow(number, weight[1] if weight else "", result))
        if next_depth > depth:
            drafts.append(Draft(words, weighted=True, title_lines=[number]))
            open_lists.append((depth, drafts[-1]))
    return drafts
