"""Tables in JSON: Foundry's roll tables, an object keyed by rolls, and lists of words."""

import html
import json
import re
from collections import defaultdict, deque
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import msgspec

from gmrules import UserError
from gmrules.dice import parse
from gmrules.text import joined
from gmscreen.transfer.source import LineUse, Source
from gmscreen.transfer.tables.drafts import Draft, DraftRow
from gmscreen.transfer.tables.keys import read_key

_SHAPES = (
    'a Foundry roll table, an object such as {"1-3": "Rain"}, a list of results, or named lists of those'
)
_LIST_KEYS = ("tables", "entries", "items", "rows", "options", "values", "value")


def looks_like_json(source: Source) -> bool:
    return source.suffix == ".json" or bool(re.match(r'\s*(\{\s*"|\[\s*[{"])', source.text[:1_000]))


def _plain(text: object) -> str:
    """Convert Foundry's HTML, with its own markup for links and rolls, to our plain text."""
    words = re.sub(r"<[^<>]{0,500}>", " ", text) if isinstance(text, str) else ""
    words = re.sub(r"@\w{1,30}\[[^\[\]]{0,300}\]\{([^{}]{0,300})\}", r"\1", words)
    words = re.sub(r"\[\[/\w{1,9} ([^\[\]#]{1,100})[^\[\]]{0,100}\]\](?:\{[^{}]{0,100}\})?", r"[[\1]]", words)
    return re.sub(r" ([.,;:])", r"\1", " ".join(html.unescape(words).split()))


def _titled_list(data: Mapping[str, Any]) -> tuple[str, list[object]] | None:
    """Return the title and the list of an object such as {"title": "Sky", "entries": [...]}."""
    titles = [data[key] for key in ("title", "name") if isinstance(data.get(key), str)]
    lists = [data[key] for key in _LIST_KEYS if isinstance(data.get(key), list)]
    return (titles[0], lists[0]) if titles and len(lists) == 1 else None


class _Reader:
    def __init__(self, source: Source) -> None:
        self._source = source
        # Where each string of the file is, so that a row can be shown beside its line.
        self._lines: dict[str, deque[int]] = defaultdict(deque)
        for number, line in enumerate(source.lines, 1):
            for quoted_text in re.finditer(r'"(?:[^"\\]|\\.)*+"', line):
                with suppress(ValueError):
                    self._lines[json.loads(quoted_text[0])].append(number)

    def _line_of(self, text: object) -> int:
        places = self._lines.get(text) if isinstance(text, str) else None
        if not places:
            return 1
        return places.popleft() if len(places) > 1 else places[0]

    def drafts(self, data: object, name: str = "", depth: int = 0) -> list[Draft]:
        if isinstance(data, dict) and isinstance(data.get("results"), list):
            return [self._foundry(data)]
        if isinstance(data, list) and data and all(isinstance(item, str) for item in data):
            return [Draft(name, rows=[DraftRow(self._line_of(item), "", item) for item in data])]
        if (
            isinstance(data, dict)
            and data
            and all(isinstance(v, str) and read_key(k) for k, v in data.items())
        ):
            return [
                Draft(name, rows=[DraftRow(self._line_of(text), key, text) for key, text in data.items()])
            ]
        if depth < 4 and isinstance(data, dict) and (titled := _titled_list(data)):
            return self.drafts(titled[1], titled[0], depth + 1)
        if depth < 2 and isinstance(data, dict) and data:
            return [draft for key, inner in data.items() for draft in self.drafts(inner, key, depth + 1)]
        if (
            depth < 2
            and isinstance(data, list)
            and data
            and all(isinstance(item, dict) and ("results" in item or _titled_list(item)) for item in data)
        ):
            return [draft for inner in data for draft in self.drafts(inner, depth=depth + 1)]
        raise self._unknown()

    def _unknown(self) -> UserError:
        return UserError(f"{self._source.name} is JSON of a shape that isn't known. It must be {_SHAPES}.")

    def _foundry(self, table: Mapping[str, Any]) -> Draft:
        draft = Draft(_plain(table.get("name")), title_lines=[self._line_of(table.get("name"))])
        for result in table["results"]:
            if not isinstance(result, dict) or not {"range", "weight"} & result.keys():
                raise self._unknown()
            parts = [result.get(key) for key in ("name", "text", "description") if _plain(result.get(key))]
            text = joined(" — ", *dict.fromkeys(map(_plain, parts)))
            if "RollTable" in str(
                [result.get(key) for key in ("documentCollection", "collection", "documentUuid")]
            ):
                text = f"[[{text}]]"
            span = result.get("range")
            draft.weighted = not isinstance(span, list)
            key = " to ".join(map(str, span)) if isinstance(span, list) else str(result.get("weight"))
            draft.rows.append(DraftRow(self._line_of(parts[0] if parts else None), key, text))
        if not draft.rows:
            raise self._unknown()
        formula = re.sub(r"^1d", "d", str(table.get("formula") or "").replace(" ", ""))
        with suppress(UserError):  # it may draw on a character's values, and then the ranges must tell
            draft.die = parse(formula).text
        return draft


def drafts_in_json(source: Source) -> list[Draft]:
    try:
        data = json.loads(source.text, strict=False)
        msgspec.json.encode(data)  # which refuses half of a surrogate pair
    except (ValueError, OverflowError, RecursionError) as error:
        raise UserError(f"{source.name} is not valid JSON: {error}.") from None
    drafts = _Reader(source).drafts(data)
    # The rest is the JSON's own structure, and says nothing that a table could.
    source.mark(LineUse.HEADER, (number for number, line in enumerate(source.lines, 1) if line.strip()))
    return drafts
