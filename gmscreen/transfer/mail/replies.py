"""What is new in a reply: the writer's own words, each answer under the lines that it answers."""

import re
from itertools import groupby

_WROTE = re.compile(
    r"(?i)\b(wrote|writes|schrieb|a écrit|escribió|escreveu|ha scritto|schreef|skrev|napisał|писал|пишет)"
    r".{0,200}:$|写道[:：]$|@.{1,100}>\s?:$"
)
_DATED = re.compile(r"(?i)(on|am|le|el|em|il|op|den) .*\d")
_FROM = re.compile(r"(?i)\*?(from|von|de|da|van|od|от) ?:\*? ")
_OTHER_HEADER = re.compile(
    r"(?i)\*?(sent|date|to|cc|subject|gesendet|datum|an|betreff|envoyé|à|objet|enviado|para|asunto|кому|тема)\b[^:]{0,4}:"
)
_ORIGINAL = re.compile(
    r"(?i)-{2,} ?(original message|ursprüngliche nachricht|message d'origine|mensaje original) ?-{2,}"
)
_FOOTER = re.compile(
    r"(?i)(sent (from|with|via) (my|a|mail|yahoo|outlook|proton)\b|get outlook for|"
    r"von meinem .* gesendet|envoyé de mon).{0,40}|[_-]{5,}"
)
_CONTEXT_LINES = 3


def unflowed(text: str, delete_space: bool) -> str:
    """format=flowed: a line that ends in a space runs on, if the next is quoted as deeply."""
    lines: list[tuple[int, list[str]]] = []
    runs_on = False
    for line in text.split("\n"):
        depth = len(line) - len(line.lstrip(">"))
        words = line[depth:].removeprefix(" ")
        if not (runs_on and lines[-1][0] == depth and words != "-- "):
            lines.append((depth, []))
        runs_on = words.endswith(" ") and words != "-- "
        lines[-1][1].append(words[:-1] if runs_on and delete_space else words)
    return "\n".join("> " * depth + "".join(parts) for depth, parts in lines)


def _is_quoted(line: str) -> bool:
    return line.lstrip().startswith(">")


def _before_the_original(lines: list[str]) -> list[str]:
    """Outlook and others put the whole earlier mail below, unmarked, under a few of its headers."""
    for place, line in enumerate(lines):
        following = lines[place + 1 : place + 6]
        if _ORIGINAL.match(line.strip()) or (
            _FROM.match(line) and sum(bool(_OTHER_HEADER.match(one)) for one in following) > 1
        ):
            return lines[:place]
    return lines


def _trimmed(lines: list[str]) -> list[str]:
    return "\n".join(lines).strip("\n").split("\n") if any(lines) else []


def _own_words(lines: list[str], before_a_quote: bool) -> list[str]:
    lines = _trimmed(lines)
    if before_a_quote and lines:
        last_two = " ".join(lines[-2:])
        if (
            lines[1:]
            and _DATED.match(lines[-2])
            and not _DATED.match(lines[-1])
            and _WROTE.search(last_two[-400:])
        ):
            lines = lines[:-2]
        elif _WROTE.search(lines[-1][-400:]):
            lines = lines[:-1]
    lines = _trimmed(lines[: lines.index("--")] if "--" in lines else lines)
    while lines and (not lines[-1] or _FOOTER.fullmatch(lines[-1][:200])):
        lines.pop()
    return lines


def _answered(quote: list[str]) -> list[str]:
    """The end of its last paragraph."""
    words = _trimmed([line.lstrip("> \t") for line in quote])
    start = max((place + 1 for place, line in enumerate(words) if not line), default=0)
    return [f"> {line}" for line in words[start:][-_CONTEXT_LINES:]]


def new_words(text: str) -> str:
    lines = _before_the_original([line.rstrip() for line in text.split("\n")])
    runs = [(is_quote, list(run)) for is_quote, run in groupby(lines, _is_quoted)]
    parts, asked = [], list[str]()
    for place, (is_quote, run) in enumerate(runs):
        if is_quote:
            asked = _answered(run) or asked
        elif own := _own_words(run, before_a_quote=place + 1 < len(runs)):
            parts.append("\n".join((*asked, *own)))
            asked = []
    return "\n\n".join(parts)
