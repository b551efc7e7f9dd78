"""What to say of a roll that may not mean what its writer thinks."""

import re

from gmrules.dice import parse
from gmrules.dice.bounds import bounds
from gmrules.dice.distribution import Budget, TooCostly
from gmrules.dice.evaluation import distribution_of
from gmrules.dice.syntax import Node, pools_in

_QUICK_LOOK = 5_000


def _only_total(root: Node) -> int | None:
    low, high = bounds(root)
    if low == high:
        return low
    try:
        totals = list(distribution_of(root, Budget(_QUICK_LOOK)).weights)
    except TooCostly:
        return None
    return totals[0] if len(totals) == 1 else None


def pointless(text: str) -> str:
    """Return a warning if a roll throws dice but can give only one total, or else ""."""
    root = parse(text).root
    if any(pool.size for pool in pools_in(root)) and (total := _only_total(root)) is not None:
        return f"Whatever the dice show, it gives {total}."
    return ""


def other_meanings(text: str) -> list[str]:
    """Return hints on how to write what a well-known dice roller would take this text to mean."""
    expression = parse(text)
    plain, remarks = expression.text.lower(), []

    def respelled(found: re.Match[str], new: str) -> str:
        return plain[: found.start("sign")] + new + plain[found.end("sign") :]

    found = re.search(r"[dw](\d+)(?P<sign>x)(\d+)(?![\ddw])", plain)
    if found and int(found[1]) >= int(found[3]) > 0 and int(found[1]) > 1:
        remarks.append(f"To explode on {found[3]}, write {respelled(found, '!')}.")
    if found := re.search(r"[dw]\d+(?P<sign>x)-", plain):
        remarks.append(f"To explode and then subtract, write {respelled(found, '!')}.")
    if found := re.search(r"(?<=[\d%f])(?P<sign>r)(?![ro])", plain):
        remarks.append(f"To reroll only once, write {respelled(found, 'ro')}.")
    counts = [pool.counting for pool in pools_in(expression.root) if pool.counting]
    for found in re.finditer(r"(?<![!rox<f])(?P<sign>[<>]) *(-?\d+)", plain):
        if (found["sign"], int(found[2])) in counts:
            remarks.append(f"To count {found[2]} too, write {respelled(found, found['sign'] + '=')}.")
            break
    return remarks
