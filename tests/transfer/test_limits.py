"""Past a limit there is a refusal, in a process that is allowed little memory."""

import io
import struct
import subprocess
import sys
import zipfile
import zlib

import openpyxl
import pytest

from tests.helpers import picture

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the memory cap is Linux's")

CAPPED = """
import resource, sys
from pathlib import Path
resource.setrlimit(resource.RLIMIT_AS, (600_000_000, 600_000_000))
from gmrules import UserError

from gmscreen.model.opening import open_campaign
from gmscreen.cli import main
if sys.argv[1] != "picture":
    sys.exit(main())
try:
    open_campaign(Path(sys.argv[3])).pictures.add(Path(sys.argv[4]))
except UserError as error:
    print(error, file=sys.stderr)
    sys.exit(2)
"""


def workbook(cell="A1", **parts):
    book, plain, out = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    book.active["A1"] = book.active[cell] = "Name"
    book.save(plain)
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as target:
        members = {name: source.read(name) for name in source.namelist()}
        for name, data in (
            members | {f"xl/{name.replace('__', '/')}.xml": data for name, data in parts.items()}
        ).items():
            target.writestr(name, data)
    return out.getvalue()


def huge_png():
    data = picture()
    header = b"IHDR" + struct.pack(">II", 9_000, 9_000) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def one_string_many_times():
    rows = b'<row><c t="s"><v>0</v></c></row>' * 5_000
    return workbook(
        sharedStrings=b"<sst><si><t>" + b"x" * 1_000_000 + b"</t></si></sst>",
        worksheets__sheet1=b"<worksheet><sheetData>" + rows + b"</sheetData></worksheet>",
    )


CASES = {
    "size": ("table", "t.csv", lambda: b"x" * 10_000_001, "10 MB"),
    "rows": ("table", "t.csv", lambda: b"a\n" * 20_001, "20,000 rows"),
    "table rows": ("table", "t.txt", lambda: b"a\n" * 10_001, "10,000 rows"),
    "roster rows": ("import", "t.csv", lambda: b"Name\n" + b"a\n" * 900_000, "20,000 rows"),
    "characters": ("import", "t.csv", lambda: b"Name\n" + b"a\n" * 10_001, "10,000"),
    "columns": ("import", "t.csv", lambda: b"Name," + b"a," * 2_000_000, "100 columns"),
    "unpacked": ("table", "t.xlsx", lambda: workbook(filler=b" " * 50_000_001), "unpacks"),
    "far cell": ("import", "t.xlsx", lambda: workbook("XFD1048576"), "beyond row"),
    "shared string": ("table", "t.xlsx", one_string_many_times, "too much text"),
    "nesting": (
        "table",
        "t.md",
        lambda: "".join(f"# T{n}\n- [[T{n + 1}]]\n" for n in range(30)).encode(),
        "20 tables deep",
    ),
    "fan-out": (
        "table",
        "t.md",
        lambda: "".join(f"# T{n}\n- {f'[[T{n + 1}]]' * 9}\n" for n in range(15)).encode(),
        "1,000 rolls",
    ),
    "deep JSON": ("import", "t.json", lambda: b'[{"a":' * 200_000, "not a gmscreen roster"),
    "pack": ("import", "t.toml", lambda: b"a = " + b"[" * 100_000, "Can't import"),
    "picture bytes": ("picture", "t.png", lambda: b"x" * 25_000_001, "25 MB"),
    "pixels": ("picture", "t.png", huge_png, "50 million pixels"),
    "note": ("note", "x" * 100_001, None, "100,000 characters"),
    "NPCs": ("npc", "--count=1001", None, "1,000"),
}


@pytest.mark.parametrize("case", CASES)
def test_past_a_limit(new_file, tmp_path, case):
    command, argument, content, message = CASES[case]
    if content:
        argument = tmp_path / argument
        argument.write_bytes(content())
    done = subprocess.run(
        [sys.executable, "-c", CAPPED, command, "-c", new_file("glorantha"), argument],
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.returncode == 2 and message in done.stderr, done.stderr[-500:]
