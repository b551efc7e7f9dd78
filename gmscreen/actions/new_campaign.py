"""Starting a campaign file."""

from pathlib import Path

from gmscreen.model.ids import EncounterId
from gmscreen.model.opening import building
from gmscreen.model.records import Encounter, Settings


def create(path: Path, game_id: str, example: bool = False) -> None:
    """Never overwrites."""
    with building(path, game_id) as campaign:
        campaign.all_settings.put(Settings(1, game_id, path.stem.encode(errors="replace").decode()[:200]))
        campaign.encounters.put(Encounter(EncounterId(1), "At the table", shown=True))
        if example:
            from gmscreen.actions.example import play_example

            play_example(campaign)
