"""Rebuild the emblems from @iconify-json/game-icons: python scripts/make_emblems.py path/to/icons.json"""

import json
import re
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from fontTools.pens.qu2cuPen import Qu2CuPen
from fontTools.pens.recordingPen import RecordingPen
from fontTools.svgLib.path import parse_path

FOLDER = Path(__file__).parent.parent / "resources/emblems"
BOX = 512
_ONE_PATH = re.compile(r'<path fill="currentColor" d="([^"]+)"/>')
_UNIX = 3


def plain_steps(path: str) -> str:
    """Return an SVG path as lines of numbers: none closes a shape, 2 move or draw a line, and 6 a curve."""
    recording, lines = RecordingPen(), []
    parse_path(path, Qu2CuPen(recording, 0.1, all_cubic=True))
    for step, points in recording.value:
        lines.append(" ".join(f"{round(number, 1):g}" for point in points for number in point))
        assert step in ("moveTo", "lineTo", "curveTo", "closePath", "endPath")
    return "\n".join(lines)


def read_outlines(source: Path, names: list[str]) -> dict[str, str]:
    """Return each named icon's outline. Exit if one is missing, or isn't one path in the usual box."""
    package = json.loads(source.read_text(encoding="utf-8"))
    outlines = {}
    for name in names:
        if name not in package["icons"]:
            sys.exit(f"There is no icon called {name}.")
        icon = package["icons"][name]
        found = _ONE_PATH.fullmatch(icon["body"])
        if not found or any(icon.get(side, package.get(side)) != BOX for side in ("width", "height")):
            sys.exit(f"{name} is not a single path in a {BOX} by {BOX} box.")
        outlines[name] = plain_steps(found[1])
    return outlines


def main(source: Path) -> None:
    names = sorted(set((FOLDER / "names.txt").read_text(encoding="utf-8").split()))
    outlines = read_outlines(source, names)
    with ZipFile(FOLDER / "emblems.zip", "w") as archive:
        for name, outline in outlines.items():
            # With a fixed date and system, the same icons give the same bytes.
            member = ZipInfo(f"{name}.path", date_time=(1980, 1, 1, 0, 0, 0))
            member.create_system = _UNIX
            member.external_attr = 0o644 << 16
            archive.writestr(member, outline, ZIP_DEFLATED, compresslevel=9)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
