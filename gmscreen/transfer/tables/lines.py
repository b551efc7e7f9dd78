"""Finding tables in lines of text: lists, and what comes out of a PDF with its lines wrapped."""

import re
from typing import NamedTuple

from gmscreen.transfer.tables.drafts import Draft, DraftRow
from gmscreen.transfer.tables.keys import KEY, Key, die_in, read_key, without_die

BULLET = re.compile(r"[-*+•·‣◦▪–]\s+(?:\[[ xX]\]\s+)?")
_KEYED = re.compile(rf"(?i)\(?({KEY})(?:[.):]\s*(?!\d)|[.):]?(?:\s+(?:[-–—:|=]\s+)?|$))(.*)")
_LIGATURES = str.maketrans(
    {"ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff", "ﬃ": "ffi", "ﬄ": "ffl", "\xa0": " ", "\u2009": " "}
)


class _Line(NamedTuple):
    number: int
    text: str
    after_gap: bool
    key: Key | None = None
    key_text: str = ""
    rest: str = ""

    @property
    def low(self) -> int:
        return self.key.spans[0][0] if self.key else 0

    @property
    def high(self) -> int:
        return self.key.spans[-1][1] if self.key else 0


def _read(number: int, text: str, after_gap: bool) -> _Line:
    bullet = BULLET.match(text)
    found = _KEYED.fullmatch(text[bullet.end() :] if bullet else text)
    key = read_key(found[1]) if found else None
    return (
        _Line(number, text, after_gap, key, found[1], found[2])
        if found and key
        else _Line(number, text, after_gap)
    )


def drafts_in_lines(numbered: list[tuple[int, str]], title: str = "", prose: bool = False) -> list[Draft]:
    """In `prose`, as in Markdown, lines that are neither listed nor numbered are only commentary."""
    lines, gap = [], False
    for number, text in numbered:
        if text := " ".join(text.translate(_LIGATURES).split()):
            lines.append(_read(number, text, gap))
        gap = not text
    keyed = [line for line in lines if line.key]
    rising = len(keyed) > 1 and keyed[0].low <= 11 and keyed[1].low == keyed[0].high + 1
    headed = bool(keyed) and any(_is_header(line) for line in lines[: lines.index(keyed[0])])
    if rising or headed or (len(keyed) > 1 and len(lines) - len(keyed) <= 1):
        return _keyed(lines, title, prose)
    return _listed(lines, title, prose)


def _is_header(line: _Line) -> bool:
    return not line.key and bool(die_in(line.text)) and len(without_die(line.text).split()) <= 6


def _join(first: str, second: str) -> str:
    if re.search(r"[a-z][-\xad]$", first[-2:]) and second[:1].islower():
        return first[:-1] + second
    return f"{first} {second}".strip()


def _starts_a_row(line: _Line, last: _Line | None, previous: _Line, upcoming: _Line | None) -> bool:
    """A wrapped line may happen to begin with a number, as in "and then / 3 goblins arrive"."""
    if not line.key or last is None or line.low == last.high + 1:
        return line.key is not None
    if upcoming and upcoming.low == last.high + 1 and line.low == line.high:
        return line.rest[:1].isupper() and previous.text[-1] in ".!?"
    return (
        line.low != line.high or not line.rest[:1].islower() or previous.text[-1] in ".!?" or line.after_gap
    )


def _keyed(lines: list[_Line], title: str, prose: bool) -> list[Draft]:
    drafts: list[Draft] = []
    loose: list[_Line] = []
    last: _Line | None = None
    keyed = [line for line in lines if line.key]
    following = dict(zip((line.number for line in keyed), keyed[1:], strict=False))

    def wrap_up() -> None:
        text = drafts[-1].rows[-1].text
        for line in loose:
            if prose and line.after_gap:
                break
            text = _join(text, line.text)
        drafts[-1].rows[-1] = drafts[-1].rows[-1]._replace(text=text)

    for index, line in enumerate(lines):
        restarts = bool(
            line.key and last and loose and line.low <= last.low and (line.low <= 3 or _is_header(loose[-1]))
        )
        restarts &= bool(loose) and (_is_header(loose[-1]) or loose[-1].after_gap or line.rest[:1].isupper())
        if not restarts and not _starts_a_row(line, last, lines[index - 1], following.get(line.number)):
            loose.append(line)
            continue
        if last is None or restarts:
            header = loose.pop() if loose and _is_header(loose[-1]) else None
            titled = loose and (
                last is None or not header or loose[-1].after_gap or _looks_like_a_title(loose[-1].text)
            )
            caption = (loose[0] if last is None else loose.pop()).text if titled else ""
            if last:
                wrap_up()
            names = (
                title * (last is None),
                caption * (not prose or last is not None),
                header.text if header else "",
            )
            name = next((own for text in names if (own := without_die(text))), "")
            drafts.append(
                Draft(name, die_in(header.text if header else "") or die_in(caption) or die_in(title))
            )
        else:
            wrap_up()
        drafts[-1].rows.append(DraftRow(line.number, line.key_text, line.rest))
        last, loose = line, []
    wrap_up()
    return drafts


def _looks_like_a_title(text: str) -> bool:
    return text[0].isupper() and text[-1] not in ".!?,"


def _listed(lines: list[_Line], title: str, prose: bool) -> list[Draft]:
    bulleted = any(BULLET.match(line.text) for line in lines)
    if prose and not bulleted:
        return []
    gaps = [index for index, line in enumerate(lines) if line.after_gap and index]
    drafts = [Draft(title)]
    for index, line in enumerate(lines):
        bullet, rows = BULLET.match(line.text), drafts[-1].rows
        if bulleted and not bullet and rows and not line.after_gap and not line.text.endswith(":"):
            rows[-1] = rows[-1]._replace(text=_join(rows[-1].text, line.text))
        elif not bullet and (
            bulleted
            or line.text.endswith(":")
            or (index == 0 and len(lines) > 2 and (gaps == [1] or _names_its_die(lines)))
        ):
            if not (prose and title and not rows):
                drafts.append(Draft(without_die(line.text).rstrip(":")))
        else:
            rows.append(DraftRow(line.number, "", line.text[bullet.end() :] if bullet else line.text))
    return [draft for draft in drafts if draft.rows]


def _names_its_die(lines: list[_Line]) -> bool:
    return die_in(lines[0].text) == f"d{len(lines) - 1}"
