"""Switch off each secrecy guard in turn, in a copy of the project, and show that a test then fails.

    .venv/bin/python scripts/break_guards.py [WORD | --sample]

With WORD, only the guards whose names have it. With --sample, a few that fail quickly, for CI.
The exit status is 1 if any guard goes unmissed.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[1]
_COPIED = ("docs", "gmscreen", "rules", "resources", "tests")
# The quick ones first, since the first failure is enough.
_TESTS = (
    "tests/visibility/test_fog.py",
    "tests/book/test_pages.py",
    "tests/book/test_spoilers.py",
    "tests/visibility/test_covers.py",
    "tests/visibility/test_hidden_text.py",
    "tests/documents/test_chronicle.py",
    "tests/actions",
    "tests/visibility/test_namesakes.py",
    "tests/book/test_obsidian.py",
    "tests/documents/test_sheets.py",
    "tests/documents/test_handouts_on_paper.py",
    "tests/ui/test_player_window.py",
    "tests/visibility/test_knowledge.py",
    "tests/ui/docks/test_combat.py",
    "tests/rulebook",
    "tests/visibility/test_twins.py",
    "tests/visibility/test_secrets.py",
)


class Guard(NamedTuple):
    """Code that keeps a secret, and what to put in its place so that it doesn't."""

    name: str
    file: str
    code: str
    broken: str = "True"


_KIND, _KINDS = "gmscreen/model/entry_kind.py", "gmscreen/model/entry_kinds.py"
_READERS, _NARRATION, _GATE, _PERCEPTION, _DISGUISES = (
    f"gmscreen/visibility/{name}.py" for name in ("readers", "narration", "gate", "perception", "disguises")
)
_FOG, _PIXELS = "gmscreen/visibility/fog.py", "gmscreen/visibility/map_pixels.py"
_MARKDOWN, _PASSAGES = "rules/gmrules/markdown", "gmscreen/model/book/passages.py"
_PLAIN, _CALLOUTS = f"{_MARKDOWN}/plain.py", f"{_MARKDOWN}/callouts.py"
GUARDS = (
    Guard("an entry's audience", _NARRATION, "not reader.admits(entry.audience)", "False"),
    Guard("superseded entries", _NARRATION, "(void or not", "(not"),
    Guard("hidden characters", _READERS, 'self.known(character) != "hidden"'),
    Guard("portraits", _GATE, "portrait and self._reader.knows_face(character)", "portrait"),
    Guard("a chart's numbers", _NARRATION, "charted and self.knows_numbers(effect.who)", "charted"),
    Guard("the eraser", _FOG, "reader.is_any_of(entry.audience)", "False"),
    Guard("NPC spell names", _KINDS, "telling.knows_numbers(result.actors[0])"),
    Guard("NPC stat rolls", _KINDS, "if stat_is_open:", "if True:"),
    Guard("NPC sums", _NARRATION, 'self.mask(side.working) if is_open else ""', "self.mask(side.working)"),
    Guard("the difficulty die", _NARRATION, "any(side.who is None for side in self.result.sides)", "False"),
    Guard("the deciding die", _NARRATION, "all(map(self.knows_numbers, self.result.actors))"),
    Guard("secret modifiers in sums", _NARRATION, "character and not side.veiled", "character"),
    Guard("secret modifiers in stat rolls", _KINDS, "if rolled.veiled", "if False"),
    Guard("a reveal taken back", _KINDS, "not telling.knows_name(self.who)", "False"),
    Guard("NPC spell conditions", "rules/gmrules/glorantha/spirit.py", "not caster.sheet.pc", "False"),
    Guard(
        "a Choice's secret condition",
        "rules/gmrules/dawn_guard/contest.py",
        '"No harm shows" if lasting.secret',
        '"" if False',
    ),
    Guard("a rulebook's secrets, in the log", "rules/gmrules/rulebook/results.py", "not condition.secret"),
    Guard("a rulebook's secrets, on sheets", "rules/gmrules/rulebook/move_words.py", "not condition.secret"),
    Guard("offstage damage", _KINDS, "if is_offstage", "if False"),
    Guard("unstarted encounters", _KIND, "campaign.encounter.shown"),
    Guard("presence", _KIND, "campaign.settings.present if private", "EVERYONE if private"),
    Guard("private acts", _KIND, "private = campaign.settings.private", "private = None"),
    Guard("conditions given out of sight", _PERCEPTION, "reader.admits(source.audience)"),
    Guard("wounds taken out of sight", _PERCEPTION, "and perceives(entry)", ""),
    Guard("knowledge per player", _READERS, "return least(*", "return (lambda *levels: levels[0])(*"),
    Guard("another scene's turn order", _READERS, "self.admits(settings.present)"),
    Guard("true names in text", _READERS, "mask(without_hidden_parts(text, mask))", "text"),
    Guard("secret gifts", _PERCEPTION, "not was_told and", "False and"),
    Guard("former names", "gmscreen/actions/characters.py", "if is_disguised and", "if False and"),
    Guard("parts of names", _DISGUISES, "for who in hidden(Spelling.PART) if", "for who in () if"),
    Guard("names inside aliases", _DISGUISES, "not self._share_an_alias(who, other)", "False"),
    Guard("the GM's part of a sheet", _GATE, "self.is_gm or (part.public and character.sheet.pc)"),
    Guard("handouts", _GATE, "self._reader.admits(handout.audience)"),
    Guard("secret modifiers on paper", _GATE, "replace(character, conditions=known)", "character"),
    Guard("names in a link's address", "gmscreen/visibility/hidden_parts.py", "mask(one) == one"),
    Guard("the deciding die, shown large", _NARRATION, "_Narrator(reader, entry).may_see_the_die()"),
    Guard("fog: who saw an area", _FOG, "admits(reduce(in_either, as_much, GM_ONLY))"),
    Guard("fog: the party's marker", _FOG, "is_uncovered(patches, plan.party)"),
    Guard("fog: another picture", _FOG, ".edition == edition:", ".edition >= 0:"),
    Guard("fog: hidden marks", _FOG, "_near(plan.blots, patches))", "())"),
    Guard("fog: pins that aren't known", _FOG, " if pin[0] and not is_neutral", " if not is_neutral"),
    Guard("fog: who saw a stroke", _FOG, " and admits(entry.audience):  #", ":  #"),
    Guard("fog: pixels", _PIXELS, "if patches is None else", "if True else"),
    Guard("fog: a closet in a hall", _PIXELS, "in area.holes:", "in ():"),
    Guard("fog: averaged pixels", _PIXELS, "share == 255", "share"),
    Guard("face: emblems", _GATE, "(cover := self._cover(character)) is None"),
    Guard("near spellings", _DISGUISES, "may_be_a_name(key)", "False"),
    Guard("what someone is", _DISGUISES, "not self._is_a_sort_met(noun)", "False"),
    Guard("a note that unmasks", _DISGUISES, "named if unmasks else named & self._hinted_at(shown)", "set()"),
    Guard(
        "face: portraits",
        _GATE,
        "character.portrait and self._reader.knows_face(character)",
        "character.portrait",
    ),
    Guard("hidden text", "gmscreen/visibility/hidden_parts.py", "hidden_text.for_players(text)", "text"),
    Guard("hidden text: in lists", "rules/gmrules/matching.py", "hidden_text.covered(text)", "text"),
    Guard("hidden text: who is met", _NARRATION, "else for_players(entry.text)", "else entry.text"),
    Guard("book: hidden text", f"{_MARKDOWN}/parser.py", 'state.env.get("for_players")', "False"),
    Guard("book: notes for the GM", _PASSAGES, "stressed(offered)", "stressed(markdown)"),
    Guard(
        "book: imported titles", "gmscreen/model/book_records.py", "self.shown_as or self.title", "self.title"
    ),
    Guard(
        "book: nested callouts",
        _PLAIN,
        'elif token.type == "inline":',
        'elif token.type == "callout": lines.append(token.content)\n        elif token.type == "inline":',
    ),
    Guard("book: one callout after another", _CALLOUTS, "not CALLOUT.fullmatch(text)"),
    Guard("book: lines without >", _CALLOUTS, 'text and state.env.get("inside")', "text"),
    Guard("book: an aside that runs on", _CALLOUTS, 'state.env.get("inside")', "False"),
    Guard("book: footnotes", _PLAIN, "footnotes or token", "token"),
    Guard("book: struck words", _PLAIN, '"" if struck else', '"" if False else'),
    Guard("book: a cue with no passage", _PASSAGES, "title and kind == CLUE", "title"),
    Guard(
        "book: a passage's cue", "gmscreen/actions/book/running.py", "if passage.kind == READ:", "if False:"
    ),
    Guard("book: link labels in notes", "gmscreen/actions/links.py", "return link.words", "return link.name"),
    Guard("book: mistyped links", "rules/gmrules/markdown/wikilinks.py", 'r"\\1"', 'r"\\g<0>"'),
    Guard(
        "book: the title in a journal",
        "gmscreen/visibility/journal.py",
        "entry.source.name",
        "campaign.pages[target.id].title",
    ),
)


# Guards for CI, each with a test file that soon misses it.
_SAMPLE = {
    "fog: pixels": "tests/visibility/test_fog.py",
    "an entry's audience": "tests/actions/test_presence.py",
    "presence": "tests/actions/test_presence.py",
    "true names in text": "tests/visibility/test_spellings.py",
    "book: notes for the GM": "tests/book/test_spoilers.py",
}


def broken_source(guard: Guard) -> str:
    source = (ROOT / guard.file).read_text(encoding="utf-8")
    if source.count(guard.code) != 1:
        raise SystemExit(f"The guard of {guard.name} is no longer in {guard.file}, once.")
    return source.replace(guard.code, guard.broken)


def failing_test(copy: Path, tests: Sequence[str]) -> str | None:
    environment = os.environ | {
        "PYTHONPATH": f"{copy}{os.pathsep}{copy / 'rules'}",
        "PYTHONDONTWRITEBYTECODE": "1",
    }
    command = [sys.executable, "-m", "pytest", "-qx", "--tb=no", *tests]
    run = subprocess.run(command, cwd=copy, env=environment, capture_output=True, text=True)
    if run.returncode == 0:
        return None
    failed = re.search(r"^(?:FAILED|ERROR) \S+::(\w+)", run.stdout, re.MULTILINE)
    if not failed:
        raise SystemExit(f"The tests did not finish:\n{run.stdout}{run.stderr}")
    return failed[1]


def main(wanted: str = "") -> int:
    broken = {guard: broken_source(guard) for guard in GUARDS}
    is_sample, unmissed = wanted == "--sample", 0
    chosen = [guard for guard in GUARDS if (guard.name in _SAMPLE if is_sample else wanted in guard.name)]
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder)
        for name in _COPIED:
            shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(ROOT / "pyproject.toml", copy)
        if failed := failing_test(copy, sorted(set(_SAMPLE.values())) if is_sample else _TESTS):
            raise SystemExit(f"{failed} fails with every guard in place.")
        for guard in chosen:
            (copy / guard.file).write_text(broken[guard], encoding="utf-8")
            failed = failing_test(copy, [_SAMPLE[guard.name]] if is_sample else _TESTS)
            shutil.copy(ROOT / guard.file, copy / guard.file)
            print(f"{guard.name:32} {failed or 'NO TEST FAILED'}", flush=True)
            unmissed += not failed
    return 1 if unmissed else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:2]))
