"""Kinds of table that other people publish, each with the reading that its writer meant."""

import pytest

from gmrules import UserError
from gmrules.dice import TypedDice
from gmrules.random_tables import by_name, coverage, roll_table
from gmscreen.transfer import source
from gmscreen.transfer.tables import table_reader


def read(name, text):
    return table_reader.read(source.from_bytes(text.encode(), name))


def chances(found):
    return [
        {row.text: str(chance) for row, chance in zip(table.rows, coverage(table).chances, strict=True)}
        for table, *_ in found.tables
    ]


def remarks(found):
    tables = by_name(one.table for one in found.tables)
    own = [note for one in found.tables for note in (*one.notes, *table_reader.warnings(one.table, tables))]
    return [*map(str, found.source.doubts), *found.failures, *own]


def rolled(found, *faces):
    tables, dice = [one.table for one in found.tables], TypedDice(list(faces))
    text = roll_table(tables[0], by_name(tables), dice).text
    dice.finish()
    return text


def evenly(*texts):
    return dict.fromkeys(texts, f"1/{len(texts)}")


TIDE, WIND = {"ebb": "3/4", "flood": "1/4"}, {"calm": "1/4", "gust": "1/4", "gale": "1/2"}
LISTS = "tide\n  ebb^3\n  flood\n\nwind\n  calm\n  gust\n  gale^2\n"
D66 = [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]
FOLK = evenly(*(f"a cousin no{n}" for n in D66))
BIRDS = evenly("owl", "jay", "tit", "kite")
HALVES = list(zip(D66[:18], D66[18:], strict=True))


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        *(
            (name, "tide\nebb,3\nflood,1\n\nwind\ncalm,1\ngust,1\ngale,2".replace(",", sign), [TIDE, WIND])
            for name in ("t.txt", "t.csv", "t.md")
            for sign in (",", ", ", ";", "\t", " ^")
        ),
        ("t.csv", "Tide,\nebb,3\nflood,\n,\nWind,\ncalm,1\ngust,1\ngale,2", [TIDE, WIND]),
        ("t.txt", "# tide\n\nebb,3\nflood,1\n\n# wind\ncalm\ngust,1\ngale,2", [TIDE, WIND]),
        ("t.txt", "tide\nebb,1-3\nflood,4\n\nwind\ncalm,1\ngust,2\ngale,3-4", [TIDE, WIND]),
        ("t.txt", "[a]\nowl\njay\n\n[b]\ntit\nkite", [evenly("owl", "jay"), evenly("tit", "kite")]),
        ("t.md", f"# Sea\n```perchance\n{LISTS}```", [TIDE, WIND]),
        ("t.txt", f"```\n{LISTS}```", [TIDE, WIND]),
        ("t.txt", f"{LISTS}$output = [tide]", [{"[[tide]]": "1"}, TIDE, WIND]),
        ("t.txt", "tide = {ebb^3|flood}\nwind\n\tcalm\n  gust\n\tgale^2", [TIDE, WIND]),
        ("t.md", "# Sea (d44)\n11-34 ebb\n41-44 flood", [TIDE]),
        ("t.csv", "d88,Sea\n11-68,ebb\n71-88,flood", [TIDE]),
        ("t.csv", "D46,Sea\n11-36,ebb\n41-46,flood", [TIDE]),
        ("t.csv", "d666,Sea\n111-166,ebb\n211-666,flood", [{"ebb": "1/6", "flood": "5/6"}]),
        ("t.csv", "Notes,Sea,d4\nlow,ebb,1-3\n,flood,4", [{"ebb — low": "3/4", "flood": "1/4"}]),
        ("t.txt", "1 owl\t3 tit\n2 jay\t4 kite", [BIRDS]),
        ("t.txt", "1 Owl 3 Tit\n2 Jay 4 Kite", [evenly("Owl", "Jay", "Tit", "Kite")]),
        ("t.txt", "1 Gain 3 gold\n2 Lose 4 days", [evenly("Gain 3 gold", "Lose 4 days")]),
        ("t.txt", "1 bag of 3 gems\n2 box of 4 pins", [evenly("bag of 3 gems", "box of 4 pins")]),
        ("t.csv", "d36,Sea\n1-27,ebb\n28-36,flood", [TIDE]),
        ("t.csv", "d22,Bird\n1-1,owl\n1-2,jay\n2-1,tit\n2-2,kite", [BIRDS]),
        ("t.txt", "\n".join(f"{n} a cousin no{n}" for n in D66), [FOLK]),
        (
            "t.txt",
            "d66 Who d66 Who\n" + "\n".join(f"{a} a cousin no{a}  {b} a cousin no{b}" for a, b in HALVES),
            [FOLK],
        ),
        ("t.csv", "\n".join(f"{a},a cousin no{a},{b},a cousin no{b}" for a, b in HALVES), [FOLK]),
        ("t.md", "# Woods\n|d4|Bird|d4|Bird|\n|-|-|-|-|\n|1|owl|3|tit|\n|2|jay|4|kite|", [BIRDS]),
        ("t.md", "# Woods (d4)\n|#|Bird|#|Bird|\n|-|-|-|-|\n|1|owl|2|jay|\n|3|tit|4|kite|", [BIRDS]),
        (
            "t.csv",
            "Otters,01–50,—,01–20\nHerons,51–00,01–75,—\nEels,—,76–00,21–00",
            [evenly("Otters", "Herons"), {"Herons": "3/4", "Eels": "1/4"}, {"Otters": "1/5", "Eels": "4/5"}],
        ),
        (
            "t.csv",
            "—,1-2,Otters\n1-3,—,Herons\n4,3-4,Eels",
            [{"Herons": "3/4", "Eels": "1/4"}, evenly("Otters", "Eels")],
        ),
        (
            "t.csv",
            "ID,Name,Cost,Description\n104,Rope,2 sp,Hemp\n230,Lamp,1 gp,Brass",
            [evenly("Rope — 2 sp — Hemp", "Lamp — 1 gp — Brass")],
        ),
        (
            "t.csv",
            "ID,Name,Category\na1,Rope,Gear\na2,Lamp,Gear\nb1,Pie,Food",
            [evenly("Rope — Gear", "Lamp — Gear", "Pie — Food")],
        ),
        (
            "t.md",
            "| No. | Event | Type |\n|-|-|-|\n| 1 | Fair | Good |\n| 2 | Fire | Bad |",
            [evenly("Fair — Good", "Fire — Bad")],
        ),
        ("t.csv", "No.,Sea,d%\n1,ebb,01-75\n2,flood,76-00", [{"ebb — No. 1": "3/4", "flood — No. 2": "1/4"}]),
        (
            "t.csv",
            "Level,d%,Sea\n1-2,01-75,ebb\n3-4,76-00,flood",
            [{"ebb — Level 1-2": "3/4", "flood — Level 3-4": "1/4"}],
        ),
        (
            "t.csv",
            "d%,Sea,No.,Notes\n01-75,ebb,1,low\n76-00,flood,2,high",
            [{"ebb — No. 1 — low": "3/4", "flood — No. 2 — high": "1/4"}],
        ),
        (
            "t.md",
            "| **d4** | **Sea** |\n|-|-|\n| **1-3** | *ebb* |\n| `4` | **flood** \\* |",
            [{"*ebb*": "3/4", "**flood** \\*": "1/4"}],
        ),
        ("t.md", "# Sea\n**1-3.** *ebb*\n**4. High** water", [{"*ebb*": "3/4", "**High** water": "1/4"}]),
        *(
            (
                name,
                f"d2|Place|Notes\n1|[[Mill{bar}the old mill]]|shut\n2|Ford|deep",
                [evenly("[[Mill|the old mill]] — shut", "Ford — deep")],
            )
            for name in ("t.md", "t.txt", "t.csv")
            for bar in ("|", "\\|")
        ),
    ],
)
def test_read_rightly_with_no_remark(name, text, expected):
    found = read(name, text)
    assert (chances(found), remarks(found)) == (expected, [])


@pytest.mark.parametrize(
    ("name", "text", "expected", "remark"),
    [
        ("t.txt", "ebb,3\nflood,1", [TIDE], "weight"),
        ("t.txt", "tide\n3,ebb\n1,flood\n\nwind\n1,calm\n1,gust\n2,gale", [TIDE, WIND], "weight"),
        ("t.txt", "a\nowl\njay\n\nb\ntit\nkite", [evenly("owl", "jay"), evenly("tit", "kite")], "title"),
        ("t.csv", "Level,1-4,5-10\nebb,1-3,1-2\nflood,4,3-4", [TIDE, evenly("ebb", "flood")], "headings"),
        ("t.csv", "Name,Job\nAl,Cook\nBo,Spy", [evenly("Al", "Bo"), evenly("Cook", "Spy")], "of its own"),
        ("t.txt", "11-34 ebb\n41-44 flood", [TIDE], "d44"),
        ("t.csv", "2d4,Sea\n11-34,ebb\n41-44,flood", [TIDE], "d44"),
        (
            "t.txt",
            "15 a miller\n16 a widow\n21 a monk",
            [dict.fromkeys(("a miller", "a widow", "a monk"), "1/36")],
            "gap",
        ),
        ("t.txt", "1 a fox\n3 a hen\n4 a cow", [dict.fromkeys(("a fox", "a hen", "a cow"), "1/4")], "gap"),
        ("t.md", "| | 1-2 | 3-4 |\n|-|-|-|\n|1-3|owl|jay|\n|4-6|tit|kite|", [BIRDS], "pick the row"),
        ("t.txt", "1-3 4-6\n1-3 owl jay\n4-6 tit kite", [BIRDS], "pick the row"),
        (
            "t.csv",
            "Item,Cost,Weight\nRope,2 sp,10\nLamp,1 gp,2",
            [evenly("Rope — 2 sp — Weight 10", "Lamp — 1 gp — Weight 2")],
            "“Weight”",
        ),
        ("t.txt", "bird\n  owl ^[night ? 3 : 0]\n  jay", [evenly("owl", "jay")], "script"),
        ("t.md", "# How\n- Roll\n- Read\n# Sea\n1-3 ebb\n4 flood", [evenly("Roll", "Read"), TIDE], "no die"),
    ],
)
def test_a_guess_is_said(name, text, expected, remark):
    found = read(name, text)
    assert chances(found) == expected and remark in " ".join(remarks(found))


@pytest.mark.parametrize(
    "link",
    [
        "`dice: [fish](Pond.md#^fish)`",
        "`dice: [](notes/Pond.md#^fish)`",
        "`dice: [[Pond#^fish]]\\|Catch`",
        "[a fish](#small-fry)",
        "[a fish](Pond.md#Small%20fry)",
        "[a fish](Small%20fry.md)",
        "[[Small fry|a fish]]",
        "{small fry}",
    ],
)
def test_a_link_rolls_on_the_table_that_it_leads_to(link):
    found = read(
        "Pond.md",
        f"|d2|Net|\n|-|-|\n|1|One {link}|\n|2|Weed|\n\n# Small fry\n|Catch|\n|-|\n|dace|\n|roach|\n^fish",
    )
    assert (rolled(found, 1, 2), remarks(found)) == ("One roach", [])


@pytest.mark.parametrize(
    ("result", "faces", "expected"),
    [
        ("2d6 - 2 of them", (3, 4), "5 of them"),
        ("**2d6** or _d4_ geese", (3, 4, 2), "**7** or _2_ geese"),
        ("*2d6* 10-foot poles", (3, 4), "*7* 10-foot poles"),
        ("d6\\*10 or `d4 × 10` feet", (3, 2), "30 or 20 feet"),
        ("{2d6} pence {or so}", (3, 4), "7 pence {or so}"),
        ("`dice: 1d4`+1 rats", (3,), "4 rats"),
        ("`dice:1d8\\|avg` (`1d8`) damage", (5,), "5 damage"),
        (
            "[d4 rats](beasts/d20.md) https://example.org/d6",
            (3,),
            "[3 rats](beasts/d20.md) https://example.org/d6",
        ),
        ("at [[Mill|the old mill]]", (), "at [[Mill|the old mill]]"),
    ],
)
def test_dice_are_rolled_and_markdown_stays(result, faces, expected):
    assert rolled(read("t.md", f"|d2|Sight|\n|-|-|\n|1|{result}|\n|2|Nothing|"), 1, *faces) == expected


def test_a_perchance_output_joins_its_lines():
    output = 'output\n  A <b>[b = bird.selectOne]</b>\n  aged {2-5}\n  $output = [this.joinItems("<br>")]'
    text = f"bird\n  owl\n  jay\n\n{output}"
    assert rolled(read("t.txt", text), 1, 2, 3) == "A **jay** aged 4"


def test_a_file_with_no_table_names_the_guessed_encoding():
    data = "d6;Встреча\n6-1;Старый мельник идёт по дороге\n5-2;Волки воют в лесу".encode("cp1251")
    with pytest.raises(UserError, match=r"(?s)No table.*cp1251.*--encoding"):
        table_reader.read(source.from_bytes(data, "t.csv")).required()


@pytest.mark.parametrize("mark", "~?#")
def test_an_unusual_separator_is_found_and_named(mark):
    text = "d8|Boat|Price*\n1-4|Punt|9 marks\n5-6|Skiff|20 marks\n7-8|Yawl|a farm".replace("|", mark)
    found = read("t.csv", text)
    assert chances(found) == [{"Punt — 9 marks": "1/2", "Skiff — 20 marks": "1/4", "Yawl — a farm": "1/4"}]
    assert f"“{mark}” was taken to part the columns" in remarks(found)[0]


def test_a_bullet_after_a_key_is_not_part_of_the_result():
    assert chances(read("t.txt", "1 – 3 • ebb\n4 • flood")) == [TIDE]


def test_a_die_named_just_above_a_table_is_its_die():
    found = read("t.md", "# Mood\nRoll **3d4**:\n\n| Roll | Mood |\n|-|-|\n| 3 | low |\n| 4-12 | high |")
    assert chances(found) == [{"low": "1/64", "high": "63/64"}]
    assert not any("No die" in remark for remark in remarks(found))


def test_columns_that_repeat_themselves_describe_the_one_that_does_not():
    found = read("t.csv", "Maker,Boat,Rig\nOrr,Punt,pole\nAsh,Skiff,sail\nOrr,Yawl,sail\nAsh,Cog,sail")
    assert chances(found) == [
        evenly("Punt — Orr — pole", "Skiff — Ash — sail", "Yawl — Orr — sail", "Cog — Ash — sail")
    ]


def test_a_column_of_examples_is_more_of_each_result():
    found = read("t.csv", "d2,Omen,Example\n1,Bird,a crow\n2,Sky,red dawn")
    assert chances(found) == [evenly("Bird — a crow", "Sky — red dawn")]


@pytest.mark.parametrize("title", ["title = Harbour", "title\n  Harbour"])
def test_a_perchance_title_names_the_output_and_page_settings_make_no_tables(title):
    found = read("t.txt", f"{title}\nfontSize = 90\nport = Leith\n$output = [tide] at [port]\n{LISTS}")
    assert [one.table.name for one in found.tables] == ["Harbour", "port", "tide", "wind"]
    assert rolled(found, 1, 4, 1) == "flood at Leith"
    assert remarks(found) == [f"Skipped line {2 + title.count(chr(10))}."]


def test_perchance_allows_spaces_in_a_name_and_after_a_weight():
    found = read("t.txt", "output\n  [sea state] {calm|gale^3 }\n  nothing\nsea state\n  ebb^3\n  flood\n")
    assert chances(found)[1:] == [TIDE, {"calm": "1/4", "gale": "3/4"}]
    assert rolled(found, 1, 4, 1) == "flood calm" and not remarks(found)


def test_json_lists_may_stand_beside_their_titles():
    birds = '{"title": "Birds", "entries": ["owl", "jay", "tit", "kite"]}'
    found = read("t.json", f'{{"name": "Woods", "tags": ["wild"], "tables": [{birds}]}}')
    assert chances(found) == [BIRDS] and found.tables[0].table.name == "Birds"


@pytest.mark.parametrize("name", ["t.md", "t.txt"])
def test_inner_bullets_go_on_with_their_row_or_make_a_list_under_each_title(name):
    found = read(name, "* owl\n* a pair:\n\t- jay\n\t- tit\n* kite")
    assert chances(found) == [evenly("owl", "a pair: jay; tit", "kite")]
    found = read(name, "- Day\n  - jay\n  - tit\n- Night\n  - owl\n  - bat")
    assert chances(found) == [evenly("jay", "tit"), evenly("owl", "bat")]
    assert [one.table.name for one in found.tables] == ["Day", "Night"]


def test_an_empty_column_parts_a_table_from_a_look_up_beside_it():
    found = read("t.csv", "d4,Tide,,Moon,Bonus\n1-3,ebb,,1,-1\n4,flood,,2,+1")
    assert chances(found)[0] == TIDE


@pytest.mark.parametrize("arrow", ["->", " → "])
def test_a_range_may_have_an_arrow(arrow):
    assert chances(read("t.md", f"| d4 | Tide |\n| 1{arrow}3 | ebb |\n| 4 | flood |")) == [TIDE]


def test_a_die_over_a_list_is_no_row_and_a_mismatch_is_named():
    found = read("t.txt", "1d8\nowl\njay\ntit\nkite")
    assert chances(found) == [BIRDS] and "It is headed 1d8" in remarks(found)[0]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Birds.txt", "// from my notebook\n\nowl\njay\ntit\nkite"),
        ("Birds.md", "<!-- wide -->\n- owl\n- jay\n- tit\n- kite"),
    ],
)
def test_a_comment_names_no_table(name, text):
    found = read(name, text)
    assert chances(found) == [BIRDS] and found.tables[0].table.name == "Birds"


def test_a_title_keeps_what_stands_beside_its_die():
    found = read("t.md", "# Tides (d4, by night)\n1-3 ebb\n4 flood")
    assert found.tables[0].table.name == "Tides (by night)"


def test_a_slash_after_a_number_parts_no_columns():
    uses = "1/day fireball", "2/day shield", "3/day light", "1/week wish"
    assert chances(read("t.txt", "\n".join(uses))) == [evenly(*uses)]


def test_inner_bullets_are_remarks_if_they_are_single_or_under_a_roll():
    found = read("t.md", "# Birds\n- owl\n  - hoots\n- jay\n  - screams")
    assert chances(found) == [evenly("owl: hoots", "jay: screams")]
    found = read("t.md", "# Tide\n- 1-3 ebb\n  - mud\n  - gulls\n- 4 flood\n  - foam\n  - seals")
    assert chances(found) == [{"ebb: mud; gulls": "3/4", "flood: foam; seals": "1/4"}]


def test_nested_lists_under_a_heading_keep_their_own_titles():
    found = read("t.md", "# Birds\n- Day\n  - jay\n  - tit\n- Night\n  - owl\n  - bat")
    assert [one.table.name for one in found.tables] == ["Day", "Night"] and not remarks(found)
