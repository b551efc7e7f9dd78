"""The note box keeps for the GM a note that gives someone in disguise away, and says so."""

from gmscreen.actions import npcs
from gmscreen.ui.docks.log.panel import SessionLog
from tests.helpers import log_text
from tests.ui.driving import press, write


def test_the_note_box_says_that_a_note_stays_with_the_gm(launch, new_file):
    window = launch(new_file("ten-foot-pole"))
    panel = window.findChild(SessionLog)
    npcs.generate(panel.campaign, npcs.read(panel.campaign, "Hesper, a herbalist, really a troll"), seed=1)
    press("Ctrl+L")
    write("Hesper is really a troll.")
    assert panel.masked.text().startswith("For you only, as it gives Hesper away.")
    press("Return")
    assert "really" in log_text(panel.campaign) and "really" not in log_text(panel.campaign, "players")
