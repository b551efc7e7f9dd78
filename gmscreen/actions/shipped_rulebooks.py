"""Keeping a campaign's copy of a shipped rulebook up to date."""

from hashlib import sha256

from gmscreen.actions.campaign_settings import adopt_rulebook
from gmscreen.actions.new_campaign import OWN_GAME, shipped_rulebook
from gmscreen.model.campaign import Campaign
from gmscreen.paths import resource


def bring_up_to_date(campaign: Campaign) -> str:
    """Replace an unedited copy of an older shipped rulebook with today's. Return anything to tell the GM."""
    settings, title = campaign.settings, campaign.game.title
    today = shipped_rulebook(settings.game)
    if today in ("", settings.rulebook):
        return ""
    released = resource("rulebooks", "released.txt").read_text(encoding="utf-8").split()
    if sha256(settings.rulebook.encode()).hexdigest() not in released:
        if not campaign.was_upgraded or settings.game == OWN_GAME:
            return ""
        return f"This campaign's {title} was edited, so it is kept as it is. A new campaign has today's."
    if campaign.database.is_read_only() or any(encounter.pending for encounter in campaign.encounters):
        return ""
    with campaign.action("Update the rulebook", undoable=False):
        adopt_rulebook(campaign, today)
    return f"This campaign now has today's {title}. Its characters have lost nothing."
