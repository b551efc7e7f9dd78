"""Each kind of log entry is whole, and is defined in one place."""

import inspect
import re
from pathlib import Path

import pytest

from gmrules.glorantha.phrases import ResultKind
from gmscreen.model import entry_kinds
from gmscreen.model.entry_kind import EntryKind
from gmscreen.model.entry_kinds import kind_of
from gmscreen.visibility.gate import view_for
from tests.helpers import GAMES_PLAYED
from tests.random_play import play_randomly

# The keys that released files hold.
RELEASED = """note scene session roll table handout reveal adjust advance condition recovered rest move clock
start end called-off rule strike read clue date due give turn"""


def test_every_released_key_has_one_whole_definition():
    assert set(entry_kinds.KINDS) >= set(RELEASED.split())
    assert len(entry_kinds.KINDS) == len(EntryKind.__subclasses__()) - 1  # all but Played
    assert not [kind for kind in EntryKind.__subclasses__() if inspect.isabstract(kind)]


def test_a_kind_that_lacks_a_part_cannot_be_logged():
    class Half(entry_kinds.Note, frozen=True):
        words = EntryKind.words

    with pytest.raises(TypeError, match="words"):
        Half("text")


def test_glorantha_has_words_for_each_of_its_kinds(runes):
    assert {kind for kind, _ in runes.game.wording.phrases()} >= set(ResultKind)


@pytest.mark.parametrize("game", GAMES_PLAYED)
def test_typed_fields_hold_all_that_is_stored_and_every_entry_has_words(new_campaign, game):
    campaign = new_campaign(game, example=True)
    play_randomly(campaign, 1, 250)
    for entry in campaign.log.in_order():
        assert kind_of(entry).stored()["result"] == entry.result
        assert view_for(campaign, "gm").line(entry).text


def test_only_the_definitions_and_the_rules_make_a_result():
    source = Path(entry_kinds.__file__).parents[1]
    makers = [path.name for path in source.rglob("*.py") if re.search(r"\bResult\(", path.read_text("utf-8"))]
    assert makers == ["entry_kind.py"]
