"""A text as it looks once it is set, where marks that don't show may have split a name: **W**eiß."""

import html
import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

_LINK_END = r"\]\((?:[^()\n]|\([^()\n]*\))*\)|\]\[[^\[\]\n]*\]"
_PAIRED = rf"\*{{1,3}}|_{{1,3}}|`+|\[|{_LINK_END}|\]"
_INVISIBLE = "\u00ad\u200b-\u200f\u2060\ufeff"
_MARK = re.compile(_PAIRED)
_UNSEEN = re.compile(rf"(?P<entity>&#?\w{{1,32}};)|{_PAIRED}|[\\{_INVISIBLE}]")
_MAY_BE_UNSEEN = re.compile(rf"[&*_`\[\]\\{_INVISIBLE}]")
_SEAM = re.compile(r"[a-z]{2}(?=[A-Z][a-z]|\d)")
_NOT_SHOWN = re.compile(f"[{_INVISIBLE}]")


class Shown(NamedTuple):
    """The letters that show, and the span of the source that each came from."""

    text: str
    spans: list[tuple[int, int]]


def as_shown(source: str) -> Shown | None:
    """Return the text as it shows once markup is applied, or None if it has nothing that could be markup."""
    if not _MAY_BE_UNSEEN.search(source):
        return None
    pieces: list[str] = []
    spans: list[tuple[int, int]] = []
    done = 0
    for mark in (*_UNSEEN.finditer(source), None):
        stop = mark.start() if mark else len(source)
        pieces.append(source[done:stop])
        spans += [(place, place + 1) for place in range(done, stop)]
        if mark:
            pieces.append(_NOT_SHOWN.sub("", html.unescape(mark["entity"] or "")))
            spans += [mark.span()] * len(pieces[-1])
            done = mark.end()
    return Shown("".join(pieces), spans)


def pulled_apart(source: str) -> Shown | None:
    """Return the text with spaces in words such as "#OssuvethKray" and "Kray2", or None if it has none."""
    if not (seams := [found.end() for found in _SEAM.finditer(source)]):
        return None
    spans: list[tuple[int, int]] = []
    for start, stop in pairwise((0, *seams, len(source))):
        spans += [*((place, place + 1) for place in range(start, stop)), (stop, stop)]
    return Shown(_SEAM.sub(r"\g<0> ", source), spans)


def in_place_of(source: str, start: int, stop: int, words: str) -> str:
    """Return `words` to replace a span, keeping the span's marks that pair with one outside it."""
    marks = list(_MARK.finditer(source, start, stop))
    if not marks:
        return words
    counts = Counter(mark[0] for mark in marks)
    opening = closing = ""
    for text, mark in {mark[0]: mark for mark in marks}.items():
        if text[0] in "[]" or counts[text] % 2 == 0:
            continue
        if source[mark.start() - 1].isspace() or source.startswith(text, stop):
            opening += text
        else:
            closing += text
    # A link's address is dropped, since it may spell the name too.
    brackets = [mark[0][0] for mark in marks if mark[0][0] in "[]"]
    if brackets[:1] == ["]"]:
        closing += "]()"
    if brackets[-1:] == ["["]:
        opening += "["
    return opening + words + closing
