"""The less tidy shapes that tables come in, and the options that settle a reading."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmrules import UserError
from gmrules.dice import TypedDice
from gmrules.random_tables import by_name, roll_table
from gmscreen.transfer import source
from gmscreen.transfer.tables import table_reader
from tests.transfer.test_tables import reading

FOUNDRY = {
    "name": "Tides",
    "formula": "1d4",
    "results": [{"text": "Ebb", "range": [1, 3]}, {"text": "<p>Flood</p>", "range": [4, 4]}],
}
TIDES = ("d4", [("Ebb", "3/4"), ("Flood", "1/4")])
TURNING = ("d4", [("Ebb", "1/4"), ("Slack", "1/2"), ("Flood", "1/4")])
AMOUNTS = ("10 foot pole", "50 feet", "3 oars")
WINDS = ("d2", [("Calm", "1/2"), ("Gale", "1/2")])


def read(name, content):
    return table_reader.read(
        source.from_bytes(content.encode() if isinstance(content, str) else content, name)
    )


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("t.json", json.dumps(FOUNDRY), [TIDES]),
        ("t.txt", "10 foot pole\n50 feet\n3 oars", [("d3", [(one, "1/3") for one in AMOUNTS])]),
        (
            "t.md",
            "**d3**\n\n1. 10 foot pole\n1. 50 feet\n1. 3 oars",
            [("d3", [(one, "1/3") for one in AMOUNTS])],
        ),
        ("t.txt", "Sea (d4): 1. Ebb, 2-3. Slack, 4. Flood", [TURNING]),
        ("t.md", "| d4 | 1 | 2-3 | 4 |\n|-|-|-|-|\n| Sea | Ebb | Slack | Flood |", [TURNING]),
        ("t.json", '{"1-3": "Ebb", "4": "Flood"}', [TIDES]),
        ("t.csv", "Tide,d4\nEbb,1-3\nFlood,4", [TIDES]),
        ("t.csv", "Zone,Result,Weight\nSea,Ebb,3\nSea,Flood,1\nSky,Calm,1\nSky,Gale,1", [TIDES, WINDS]),
        (
            "t.csv",
            "Result,Weight,Zone\nEbb,3,Sea\nFlood,1,SEA.\nCalm,1,Sky\nGale,1,sky\n,6,Total",
            [TIDES, WINDS],
        ),
        ("t.csv", "Tide, Bay\nEbb, 1-3\nFlood, 4", [TIDES]),
        ("t.txt", "tide\n  Ebb^3\n  Flood\n\nwind\n  Calm\n  Gale\n", [TIDES, WINDS]),
        ("t.md", "| Wind |\n|---|\n| Calm |\n| Gale |", [WINDS]),
        (
            "t.csv",
            "Bay,Reef,Sight\n1-3,1-2,Ebb\n4,-,Flood\n-,3-4,Wreck",
            [TIDES, ("d4", [("Ebb", "1/2"), ("Wreck", "1/2")])],
        ),
        (
            "t.md",
            "- [Tides](#tides)\n- [X](#x)\n\n# Tides\n| d4 | Tide |\n|-|-|\n| 1-3 | Ebb |\n| 4 | Flood |",
            [TIDES],
        ),
        (
            "t.txt",
            "Туман над рекой\nСильный ветер".encode("cp1251"),
            [("d2", [("Туман над рекой", "1/2"), ("Сильный ветер", "1/2")])],
        ),
    ],
)
def test_shapes(name, content, expected):
    assert [(die.removeprefix("1"), rows) for die, rows in reading(read(name, content).tables)] == expected


def test_one_bad_table_is_named_and_the_rest_are_read():
    found = read(
        "t.md", "# Chart\n|d6|x|\n|-|-|\n|6-1|a|\n|5-2|b|\n\n# Tides\n|d4|Tide|\n|-|-|\n|1-3|Ebb|\n|4|Flood|"
    )
    assert reading(found.tables) == [TIDES]
    assert "Chart" in found.failures[0] and {4, 5} <= set(found.source.skipped)


def test_json_of_an_unknown_shape_is_refused():
    with pytest.raises(UserError):
        read("t.json", '{"version": 3, "settings": {"deep": true}}').required()


def test_a_typeset_minus_is_part_of_the_roll():
    [one] = read("t.txt", "1 1d4 − 1 pearls\n2 Nothing").tables
    assert roll_table(one.table, by_name([one.table]), TypedDice([1, 3])).text == "2 pearls"


@settings(max_examples=150)
@given(
    st.lists(
        st.lists(st.sampled_from([*',|;\t#^-" ', "1", "2-4", "d6", "Ebb", "Weight"]), max_size=7), max_size=8
    ),
    st.sampled_from(["t.csv", "t.md", "t.txt"]),
)
def test_no_line_with_a_word_goes_unaccounted_for(pieces, name):
    lines = ["".join(line) for line in pieces]
    try:
        found = read(name, "\n".join(lines))
    except UserError:
        return
    assert {n for n, line in enumerate(found.source.lines, 1) if "Ebb" in line} <= set(found.source.marks)


def test_the_command_line_settles_a_reading(cli, tmp_path):
    (tmp_path / "t.csv").write_text("3;Ebb;old\n1;Flood;new\n9;Oops;\n")
    options = [
        "--header",
        "0",
        "--separator",
        "semicolon",
        "--columns",
        "weight,result,ignored",
        "--skip",
        "3",
    ]
    [table] = cli("table", tmp_path / "t.csv", "--show", *options)
    assert [(row["text"], row["roll"]) for row in table["rows"]] == [("Ebb", "1–3"), ("Flood", "4")]
    assert table["skipped"] == [3]
