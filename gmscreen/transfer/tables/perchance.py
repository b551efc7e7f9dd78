"""Perchance's lists: a name at the margin, with its items indented below it. "wren^3" has a weight."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from gmrules.errors import quoted
from gmrules.matching import fold
from gmrules.text import numbered
from gmscreen.transfer.tables.drafts import Draft, DraftRow

_NAME = re.compile(r"[\w$][\w -]{0,99}")
_PROPERTY = re.compile(r"([\w$]{1,100}) ?= ?(?!>)(.*)")
_FUNCTION = re.compile(r"(?:async )?[\w$]{1,100} ?\([^()]{0,200}\) ?=>.*")
_WEIGHT = re.compile(r"(?<!\\)\^ ?(?:([\d./]{1,11})|\[.{1,300}\]) *$")
_JOINED = re.compile(r"""\[this(?:\.selectAll)?\.joinItems\(["'](.{0,20})["']\)(?:\.trim\(\))?\]""")
_SCRIPT = re.compile(r"(?<![\[\\])\[([^\[\]]{1,300})\](?!\])")
_REFERENCE = re.compile(r"(?:(\w{1,100}) ?= ?)?(\w[\w -]{0,99})((?:\.\w{1,30}){0,5})")
_CHOICE = re.compile(r"(?<!\\)\{([^{}]{1,1000})\}")
# These change at most a result's letter case.
_HARMLESS = re.compile(r"\.(?:selectOne|evaluateItem|(?:title|upper|lower|sentence)Case)\b")
_TAGS = {"b": "**", "strong": "**", "i": "*", "em": "*", "br": " "}
_OUTPUTS = ("$output", "output")
_ABOUT_THE_PAGE = ("title", "subtitle", "description")
_DEEPEST = 20


@dataclass
class _Node:
    """A line, and the lines indented below it."""

    number: int
    text: str
    below: list["_Node"] = field(default_factory=list)

    @property
    def items(self) -> list["_Node"]:
        return _without_definitions(self.below)


def _without_definitions(nodes: Iterable[_Node]) -> list[_Node]:
    return [one for one in nodes if not (_PROPERTY.fullmatch(one.text) or _FUNCTION.fullmatch(one.text))]


def _outline(lines: Iterable[tuple[int, str]]) -> list[_Node]:
    """Return the lines at the margin, without comments or the page of HTML that may follow the lists."""
    root = _Node(0, "")
    path = [(-1, root)]
    for number, written in lines:
        line = re.split(r"(?:^|\s)//", written, maxsplit=1)[0].rstrip().replace("\t", "  ")
        if root.below and (line.strip() == "---" or line.startswith("<")):
            break
        if text := line.strip():
            depth = len(line) - len(text)
            while path[-1][0] >= depth or len(path) > _DEEPEST:
                path.pop()
            path[-1][1].below.append(_Node(number, text))
            path.append((depth, path[-1][1].below[-1]))
    return root.below


def _is_perchance(outline: Sequence[_Node]) -> bool:
    others = _without_definitions(outline)
    lists = [one for one in others if one.below]
    has_output = any(re.split(r" ?=", one.text)[0] in _OUTPUTS for one in outline)
    if not lists or not all(_NAME.fullmatch(one.text) for one in others):
        return False
    is_keyed = re.match(r"\d+[-–.:)\s]|[-*•] ", lists[0].below[0].text)
    has_items = sum(len(one.below) for one in lists) > len(lists)
    return has_output or (has_items and lists == others and not is_keyed)


def _all_text(nodes: Iterable[_Node]) -> str:
    return " ".join(f"{one.text} {_all_text(one.below)}" for one in nodes)


def _page_settings(lists: Sequence[_Node]) -> dict[str, _Node]:
    """Return by name the fixed values beside an output that no list uses, such as `title` and `fontSize`."""
    if not any(one.text in _OUTPUTS for one in lists):
        return {}
    used = set(re.findall(r"\w+", " ".join(_SCRIPT.findall(_all_text(lists)))))
    return {
        one.text: one
        for one in lists
        if one.text not in _OUTPUTS
        and len(one.items) == 1
        and not (one.items[0].below or "[" in one.items[0].text or "|" in one.items[0].text)
        and used.isdisjoint(one.text.split())
        and (one.text in _ABOUT_THE_PAGE or one.items[0].number == one.number)
    }


def drafts_in_perchance(lines: Iterable[tuple[int, str]], taken: Counter[str] | None = None) -> list[Draft]:
    """Return a draft for each list, with the output first, or none if the lines aren't Perchance's.

    `taken` counts the uses of each folded name, for a file that has several sets of lists.
    """
    outline = _outline(lines)
    return _Reader(Counter() if taken is None else taken).drafts(outline) if _is_perchance(outline) else []


class _Reader:
    def __init__(self, taken: Counter[str]) -> None:
        self._taken = taken
        self._drafts: list[Draft] = []
        self._lists: dict[str, Draft] = {}
        self._variables: dict[str, str] = {}

    def drafts(self, outline: Sequence[_Node]) -> list[Draft]:
        lists = []
        for node in outline:
            if short := _PROPERTY.fullmatch(node.text):
                choice = _CHOICE.fullmatch(short[2])
                options = choice[1].split("|") if choice and "|" in choice[1] else [short[2]]
                lists.append(_Node(node.number, short[1], [_Node(node.number, one) for one in options]))
            elif node.items and not _FUNCTION.fullmatch(node.text):
                lists.append(node)
        lists.sort(key=lambda node: (*_OUTPUTS, node.text).index(node.text))
        settings = _page_settings(lists)
        lists = [node for node in lists if node.text not in settings]
        title = settings.get("title")
        drafts = [
            self._new(title.items[0].text if title and not place else node.text.lstrip("$"), node.number)
            for place, node in enumerate(lists)
        ]
        if title:
            drafts[0].title_lines += [title.number, title.items[0].number]
        self._lists = {node.text: draft for node, draft in zip(lists, drafts, strict=True)}
        for node, draft in zip(lists, drafts, strict=True):
            self._fill(draft, node)
        return self._drafts

    def _new(self, wanted: str, line: int) -> Draft:
        wanted = " ".join(re.sub(r"[\[\]{}|#^*`\\]", "", wanted[:60]).split()) or "choice"
        name = wanted
        while self._taken[fold(name)]:
            self._taken[fold(wanted)] += 1
            name = numbered(wanted, self._taken[fold(wanted)])
        self._taken[fold(name)] += 1
        self._drafts.append(Draft(name, weighted=True, title_lines=[line]))
        return self._drafts[-1]

    def _fill(self, draft: Draft, node: _Node) -> None:
        for item in node.items:
            self._add(draft, item)
        for line in node.below:
            if (own := _PROPERTY.fullmatch(line.text)) and own[1] == "$output" and draft.rows:
                self._apply_output(draft, line.number, own[2])

    def _apply_output(self, draft: Draft, line: int, output: str) -> None:
        """Make a list's `$output` its only row: its items joined into one, or else that text."""
        if joined := _JOINED.fullmatch(output):
            between = re.sub(r"\\n|<br ?/?>", " ", joined[1])
            text = between.join(row.text for row in draft.rows)
            draft.rows = [DraftRow(line, "", text, tuple(row.number for row in draft.rows))]
        else:
            draft.notes.append(f"Row {line}: this $output can't be followed, so one item is rolled.")

    def _add(self, draft: Draft, item: _Node) -> None:
        weight = _WEIGHT.search(item.text[-310:])
        words = item.text.removesuffix(weight[0]).strip() if weight else item.text
        if weight and not weight[1]:
            draft.notes.append(f"Row {item.number}: its weight is a script, and was taken to be 1.")
        if item.items:
            inner = self._new(words, item.number)
            self._fill(inner, item)
            text = f"[[{inner.name}]]"
        else:
            text = self._text(draft, item.number, words)
        draft.rows.append(DraftRow(item.number, (weight[1] or "") if weight else "", text))

    def _text(self, draft: Draft, line: int, text: str) -> str:
        text = _SCRIPT.sub(lambda found: self._reference(draft, line, found), text)
        for _ in range(_DEEPEST if "{" in text else 0):  # from the innermost braces outwards
            text = _CHOICE.sub(lambda found: self._choice(line, found), text)
        text = re.sub(r"</?(\w{1,6}) ?/?>", lambda tag: _TAGS.get(tag[1], tag[0]), text)
        return re.sub(r"\\([=^{}])", r"\1", text.replace("\\s", " "))

    def _reference(self, draft: Draft, line: int, script: re.Match[str]) -> str:
        found = _REFERENCE.fullmatch(_HARMLESS.sub("", script[1]).strip())
        if not found or not (found[2] in self._lists or re.fullmatch(r"\w+", found[2])):
            draft.notes.append(f"Row {line}: {quoted(script[0])} is a script, and is kept as text.")
            return script[0]
        variable, name, properties = found.groups()
        if name in self._variables and name not in self._lists:
            name = self._variables[name]
            draft.notes.append(f"Row {line}: {quoted(script[0])} is rolled afresh, not remembered.")
        if variable:
            self._variables[variable] = name
        if properties:
            draft.notes.append(
                f"Row {line}: {quoted(script[0])} gives the item itself, without {properties}."
            )
        return f"[[{self._lists[name].name if name in self._lists else name}]]"

    def _choice(self, line: int, braces: re.Match[str]) -> str:
        """Convert {1-6} to dice, and {this|that} to a table of its own."""
        inside = braces[1]
        if span := re.fullmatch(r"(-?\d{1,5})-(-?\d{1,5})", inside):
            low, high = sorted(map(int, span.groups()))
            return f"[[d{high - low + 1}{f'{low - 1:+}' if low != 1 else ''}]]"
        if inside.startswith("import:"):
            return f"[[{inside.removeprefix('import:')}]]"
        if "|" not in inside or len(self._drafts) > 1_000:
            return {"a": "a(n)", "A": "A(n)", "s": "(s)"}.get(inside, braces[0])
        options = inside.split("|")
        inner = self._new(" or ".join(_WEIGHT.sub("", option) for option in options), line)
        for option in options:
            weight = _WEIGHT.search(option)
            inner.rows.append(DraftRow(line, (weight[1] or "") if weight else "", _WEIGHT.sub("", option)))
        return f"[[{inner.name}]]"
