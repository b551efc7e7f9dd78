"""Marking the quotations of an adventure that are to be read aloud. In doubt, one stays the GM's."""

import re
from collections.abc import Callable

from gmrules.markdown.gm_notes import split_at_note
from gmscreen.model.book.passages import READ, unquoted

_QUOTATION = re.compile(r"(?m)(?:^>.*(?:\n|\Z))+")
_SAID_TO_BE_READ = re.compile(
    r"(?im)^(?:> *)?([*_]*)(?:read[- ]aloud|read out|boxed text)([*_]*:[*_]*) *(\S.*)"
)
_DESCRIPTION = re.compile(r"(?im)^> *\[!description\][+-]?")
_HIDDEN_TAG = r"<details\b|<\w+\s[^<>]{0,300}?(?:\bhidden\b|display: ?none)"
# A paragraph that starts as a sidebar's or a note's does, whatever its label; or HTML that hides its text.
_ASIDE = re.compile(
    r"(?i)(?:\A|(?<=\n\n)) *(?:\[!|#|\*\*|__|\||[*_]?\w+(?: \w+){0,2}[*_]?:|[*_]\w+(?: \w+){0,2}\.[*_] \w"
    r"|[*_]*(?:note|tip|warning|optional|variant|(?:for the )?(?:gm|dm|warden|referee|keeper))\b)"
    rf"|{_HIDDEN_TAG}"
)
_HIDDEN_ELEMENT = re.compile(rf"(?ims)^(?=<(\w+))(?:{_HIDDEN_TAG}).*?(?:</\1>|\Z)")
_LONGEST_LABEL = 40


def _as_quotation(found: re.Match[str]) -> str:
    """Return "*Read aloud: Bones.*" as a quotation. Emphasis that its label opened and left open stays."""
    return f"> {found[1] if found[2] == ':' else ''}{found[3]}"


def _quoted(markdown: str) -> str:
    return "".join(f"> {line}\n" if line else ">\n" for line in markdown.strip("\n").split("\n"))


def _is_a_notes_label(line: str) -> bool:
    return len(line) < _LONGEST_LABEL and not line.startswith(">") and bool(split_at_note(line)[1])


def with_passages(text: str, heading: str, has_stats: Callable[[str], bool]) -> str:
    """Return a section's Markdown with each quotation marked as a passage, up to any note for the GM."""
    text = _DESCRIPTION.sub(f"> [!{READ}]", _SAID_TO_BE_READ.sub(_as_quotation, text))
    hidden = [element.span() for element in _HIDDEN_ELEMENT.finditer(text)]

    def marked(found: re.Match[str]) -> str:
        line_above = text[max(0, found.start() - 200) : found.start()].strip().rpartition("\n")[2]
        is_hidden = any(start <= found.start() < stop for start, stop in hidden)
        lines = found[0].split("\n")
        if is_hidden or _is_a_notes_label(line_above or heading) or any(map(has_stats, lines)):
            return found[0]
        whole = unquoted(lines)
        passage = split_at_note(whole)[0]
        passage = passage[: aside.start()] if (aside := _ASIDE.search(passage)) else passage
        if not passage.strip():
            return found[0]
        note = whole[len(passage) :]
        return f"> [!{READ}]\n" + (f"{_quoted(passage.rstrip())}\n{_quoted(note)}" if note else found[0])

    return _QUOTATION.sub(marked, text)
