"""The one upgrader. Rows, undo steps, archives and rosters of any older format all come through `upgrade`.

It works on plain JSON, and names no class: the classes move on, and a step here must mean the same for good.
"""

import re
from collections.abc import Callable, Iterable
from typing import Any

import msgspec

from gmscreen.storage import schema

Record = dict[str, Any]


def _without(record: Record, *keys: str) -> Record:
    return {key: value for key, value in record.items() if key not in keys}


def _result_from_1(result: Record) -> Record:
    """Upgrade a format 1 result: a twist becomes a prompt, and a margin or clock unit becomes a field."""
    new = _without(result, "twist")
    if result.get("twist"):
        new["prompt"] = "twist"
    if result["kind"] == "clock" and (unit := re.match(r"The (\w+) ends", result.get("said", ""))):
        new["subject"] = unit[1]
    margin = re.fullmatch(r"level|(ahead|behind) by (\d+)", result.get("working", ""))
    if margin and result.get("sides"):
        by = int(margin[2] or "0")
        new = _without(new, "working") | {"margin": -by if margin[1] == "behind" else by}
    return new


def _entry_from_1(entry: Record) -> Record:
    return entry | {"result": _result_from_1(entry["result"])}


def _encounter_from_1(encounter: Record) -> Record:
    pending = encounter.get("pending")
    if not pending:
        return encounter
    if pending["origin"] == 0:  # which stood for nobody
        pending = _without(pending, "origin")
    if pending.get("result"):
        pending = pending | {"result": _result_from_1(pending["result"])}
    return encounter | {"pending": pending}


def _line_from_1(line: Record) -> Record:
    kept: Record = {
        key: line[key] for key in ("kind", "title", "event", "story", "detail", "tags") if key in line
    }
    return {"entry": line["id"], **kept, "taken_back": line.get("void", False)}


def _sheet_from_1(profile: Record) -> Record:
    described = profile["description"]
    return {
        **{key: profile[key] for key in ("name", "state", "damage", "capacity") if key in profile},
        "stats": described["stats"],
        "derived": described["derived"],
        "sections": [[part["title"], part["rows"]] for part in described["sections"] if part.get("changing")],
    }


def _report_from_1(report: Record) -> Record:
    """Upgrade a format 1 report from its displayed form to what was sent, without its pictures."""
    return report | {
        "lines": [_line_from_1(line) for line in report["lines"]],
        "corrections": [_line_from_1(line) for line in report["corrections"]],
        "characters": [_sheet_from_1(profile) for profile in report["characters"]],
        "handouts": [_without(paper, "pictures") for paper in report["handouts"]],
    }


def _page_from_3(page: Record) -> Record:
    """Give a page that may have been imported a neutral name for players.

    Format 3 marks only a vault's pages. An adventure's are the places and notes in folders, but for maps.
    """
    kind = page.get("kind", "note")
    may_be_an_adventures = page.get("folder") and kind in ("place", "note") and not page.get("map")
    if page.get("character") or not (page.get("origin") or may_be_an_adventures):
        return page
    return page | {"shown_as": {"place": "A new place", "scene": "A new scene"}.get(kind, "Something new")}


def _report_from_3(report: Record) -> Record:
    """Make a patch of each shape that a sent map had uncovered."""
    maps = [one | {"seen": [{"points": shape} for shape in one["seen"]]} for one in report.get("maps", ())]
    return report | {"maps": maps} if maps else report


def mended_recoveries(entries: Iterable[Record]) -> dict[int, Record]:
    """Return, by id, the fields to add to recoveries that don't say what they ended, as format 1's don't.

    The entry that gave the condition has it. Files of formats 2 and 3 may hold such recoveries too.
    """
    given: dict[tuple[int, str], Record] = {}
    mended = {}
    for entry in sorted(entries, key=lambda entry: (entry["position"], entry["id"])):
        result = entry["result"]
        for who, condition in result.get("conditions", ()):
            given[who, condition["text"]] = condition | {"entry": entry["id"]}
        if result["kind"] == "recovered" and not entry.get("lifted"):
            who = result["actors"][0]
            if ended := given.get((who, result.get("said", ""))):
                mended[entry["id"]] = {"lifted": [[who, ended]]}
    return mended


def with_mending(entry: Record, mended: dict[int, Record]) -> Record:
    return entry | mended.get(entry["id"], {}) if entry["result"]["kind"] == "recovered" else entry


# For each format, the kinds of record that change on the way to the next, by the names of their tables.
STEPS: dict[int, dict[str, Callable[[Record], Record]]] = {
    1: {"entries": _entry_from_1, "encounters": _encounter_from_1, "reports": _report_from_1},
    3: {"pages": _page_from_3, "reports": _report_from_3},
}


def upgrade(kind: str, version: int, record: Record) -> Record:
    """Return a record of format `version` in the current format, without changing the one given."""
    for older in range(version, schema.FORMAT_VERSION):
        if step := STEPS.get(older, {}).get(kind):
            try:
                record = step(record)
            except (LookupError, TypeError, AttributeError) as error:
                raise ValueError(f"one of its {kind} is not as format {older} has them ({error!r})") from None
    return record


def upgrade_json(kind: str, version: int, data: str | bytes | msgspec.Raw) -> str:
    """Upgrade a record that is JSON text, and return it as JSON text."""
    record = upgrade(kind, version, msgspec.json.decode(data, type=Record))
    return msgspec.json.encode(record).decode()


def kinds_changed_since(version: int) -> set[str]:
    return {kind for older, steps in STEPS.items() if older >= version for kind in steps}
