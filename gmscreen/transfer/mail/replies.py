"""What is new in a reply: the writer's own words, each answer under the lines that it answers."""

import re
from itertools import dropwhile, groupby
from typing import NamedTuple

from gmscreen.transfer.mail.stock_phrases import (
    DATED,
    FOOTER,
    FROM,
    ORIGINAL,
    OTHER_HEADER,
    SIGNATURE_MARK,
    TITLE,
    WROTE,
)

AS_TYPED = "\x02"  # starts a line whose ">" is the writer's own
_CONTEXT_LINES = 3
_HEADER_LINES = 6
_SIGNATURE_LINES = 4
_WORDS_OF_WHO_WROTE = 4
_POSTSCRIPT = re.compile(r"(?i)\s*p\.? ?(p\.? ?)?s\b")


class Reply(NamedTuple):
    words: str
    doubts: tuple[str, ...]  # what was left out, but may have held orders


def unflowed(text: str, delete_space: bool) -> str:
    """Unwrap format=flowed text: a line that ends in a space runs on, if the next is quoted as deeply."""
    lines: list[tuple[int, list[str]]] = []
    runs_on = False
    for line in text.split("\n"):
        depth = len(line) - len(line.lstrip(">"))
        words = line[depth:].removeprefix(" ")
        starts_signature = words.startswith(SIGNATURE_MARK) and words.rstrip() == "--"
        if not depth and words.lstrip().startswith(">"):
            words = AS_TYPED + words
        if not runs_on or lines[-1][0] != depth or starts_signature:
            lines.append((depth, []))
        runs_on = words.endswith(" ") and not starts_signature
        lines[-1][1].append(words[:-1] if runs_on and delete_space else words)
    return "\n".join("> " * depth + "".join(parts) for depth, parts in lines)


def _is_quoted(line: str) -> bool:
    """Return whether a line is quoted. ">5 guards" is a comparison."""
    return bool(re.match(r"\s*>(?![\d=])", line))


def _brings_in_an_unmarked_quote(lines: list[str], place: int) -> bool:
    """Return whether a line is a dated "… wrote:" with an address, above a quote with no ">", as in Yahoo."""
    line = lines[place].strip()
    if not ("@" in line and DATED.match(line) and WROTE.search(line[-400:])):
        return False
    return not any(map(_is_quoted, lines[place + 1 : place + _HEADER_LINES]))


def _start_of_the_original(lines: list[str]) -> int:
    """Return the line where an unmarked earlier mail begins, as Outlook appends it, or else `len(lines)`."""
    for place, line in enumerate(lines):
        if ORIGINAL.match(line) or _brings_in_an_unmarked_quote(lines, place):
            return place
        if FROM.match(line):
            start = place
            while start > max(0, place - _HEADER_LINES) and OTHER_HEADER.match(lines[start - 1]):
                start -= 1
            others = sum(bool(OTHER_HEADER.match(one)) for one in lines[start : place + _HEADER_LINES])
            has_title = bool(start and TITLE.fullmatch(lines[start - 1]))
            if others + has_title > 1:
                return start - has_title
    return len(lines)


def head_and_body(pasted: str) -> tuple[str, str]:
    """Split a pasted message into its own headers, which may be in any language or absent, and its body."""
    head, gap, body = pasted.partition("\n\n")
    lines = head.split("\n")
    is_head = gap and FROM.match(head) and len(lines) <= _HEADER_LINES and not _start_of_the_original(lines)
    return (head, body) if is_head else ("", pasted)


def _trimmed(lines: list[str]) -> list[str]:
    return "\n".join(lines).strip("\n").split("\n") if any(lines) else []


def _without_who_wrote(lines: list[str]) -> list[str]:
    """Return the lines without a final "On …, Ann wrote:", which may be wrapped over two lines."""
    is_wrapped = lines[1:] and DATED.match(lines[-2]) and not DATED.match(lines[-1])
    if is_wrapped and WROTE.search(" ".join(lines[-2:])[-400:]):
        return lines[:-2]
    last = lines[-1][-400:] if lines else ""
    # "Ann writes this on the wall:" is an order.
    is_stock = len(last.split()) <= _WORDS_OF_WHO_WROTE or re.search(r"[\d@]", last)
    return lines[:-1] if is_stock and WROTE.search(last) else lines


def _words_and_signature(lines: list[str]) -> tuple[list[str], list[str]]:
    end = lines.index(SIGNATURE_MARK) if SIGNATURE_MARK in lines else len(lines)
    words = _trimmed(lines[:end])
    while words and (not words[-1] or FOOTER.fullmatch(words[-1][:200])):
        words.pop()
    signature = [line for line in lines[end + 1 :] if line.strip("- ")]
    postscript = list(dropwhile(lambda line: not _POSTSCRIPT.match(line), signature))
    return [*words, *postscript], signature[: len(signature) - len(postscript)]


def _answered(quote: list[str]) -> list[str]:
    """Return the last few lines of a quote's last paragraph, as context for the answer below it."""
    words = _trimmed([line.lstrip("> \t") for line in quote])
    start = max((place + 1 for place, line in enumerate(words) if not line), default=0)
    return [f"> {line}" for line in words[start:][-_CONTEXT_LINES:]]


def read(text: str) -> Reply:
    lines = [SIGNATURE_MARK if re.fullmatch("-- +", line) else line.rstrip() for line in text.split("\n")]
    end = _start_of_the_original(lines)
    runs = [(is_quote, list(run)) for is_quote, run in groupby(lines[:end], _is_quoted)]
    parts, asked, doubts, is_quoting = [], list[str](), [], False
    for place, (is_quote, run) in enumerate(runs):
        if is_quote:
            asked = _answered(run) or asked
            continue
        before_a_quote = place + 1 < len(runs)
        unsigned = _without_who_wrote(_trimmed(run)) if before_a_quote else run
        own, signature = _words_and_signature(unsigned)
        begins_quoting = before_a_quote and not is_quoting and unsigned != _trimmed(run)
        is_quoting |= begins_quoting
        if begins_quoting and asked and not own:  # a quotation above "… wrote:" is the writer's own
            parts.append("\n".join(runs[place - 1][1]))
        if own:
            parts.append("\n".join((*asked, *own)))
            asked = []
        if len(signature) > _SIGNATURE_LINES:
            doubts.append("what looks like a signature")
    if any(line and not _is_quoted(line) for line in lines[end + 1 :]):
        doubts.append("an earlier mail with no > marks")
    if asked and not any(WROTE.search(line[-400:]) for line in lines):
        doubts.append("lines that start with >")
    return Reply("\n\n".join(parts).replace(AS_TYPED, ""), tuple(dict.fromkeys(doubts)))
