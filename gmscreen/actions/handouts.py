"""Writing handouts, and giving them to players."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from gmrules import UserError
from gmrules.hidden_text import for_players
from gmrules.markdown.callouts import CALLOUT, kind_of_callout
from gmrules.markdown.gm_notes import without_notes
from gmrules.markdown.wikilinks import links_as_words
from gmscreen.actions import links, log
from gmscreen.model import entry_kinds
from gmscreen.model.audiences import in_either, left_out, reaches_all
from gmscreen.model.book.passages import READ
from gmscreen.model.book_records import Target
from gmscreen.model.campaign import Campaign
from gmscreen.model.ids import HandoutId
from gmscreen.model.records import GM_ONLY, Audience, Handout, Mentions
from gmscreen.visibility.disguises import Disguises


def mentions(campaign: Campaign, handout: Handout) -> Mentions:
    written = "\n".join((handout.title, handout.text, handout.back))
    return Disguises(campaign).mentions(written, handout.mentions)


def add(campaign: Campaign, title: str = "", **fields: Any) -> Handout:
    with campaign.action("Add a handout"):
        new_id = campaign.handouts.next_id()
        campaign.handouts.put(Handout(new_id, title or f"Handout {new_id}"))
        return edit(campaign, new_id, lambda handout: replace(handout, **fields))


def from_the_book(campaign: Campaign, title: str, markdown: str) -> Handout:
    """Make a handout of a page or a part of one, without what is only for the GM."""
    kept, is_aside = [], False
    for line in for_players(markdown).split("\n"):
        if callout := CALLOUT.search(line):
            is_aside = kind_of_callout(callout) != READ or line.count(">") > 1
        elif not (is_aside := is_aside and line.lstrip().startswith(">")):
            kept.append(line)
    return add(campaign, title, text=links_as_words(without_notes("\n".join(kept))).strip())


def edit(
    campaign: Campaign, handout_id: HandoutId, change: Callable[[Handout], Handout], run: str = ""
) -> Handout:
    with campaign.action("Edit a handout", run):
        changed = change(campaign.handouts[handout_id])
        if changed.title != campaign.handouts[handout_id].title:
            links.before_renaming(campaign, Target("handout", handout_id), run)
        handout = campaign.handouts.put(changed)
        return campaign.handouts.change(handout_id, mentions=mentions(campaign, handout))


def delete(campaign: Campaign, handout_id: HandoutId) -> None:
    with campaign.action("Delete a handout"):
        campaign.handouts.remove(handout_id)


def give(campaign: Campaign, handout_id: HandoutId, audience: Audience) -> None:
    """Set who has a handout, and log it to the new recipients, so that it is in their next report."""
    with campaign.action("Give a handout"):
        old = campaign.handouts[handout_id]
        campaign.handouts.change(handout_id, audience=audience)
        newly: Audience = tuple(player.id for player in left_out(campaign, old.audience, audience))
        if old.audience == GM_ONLY:
            newly = audience
        if newly != GM_ONLY:
            entry = log.record(campaign, entry_kinds.HandoutGiven(old.title, handout_id), newly)
            log.store(campaign, replace(entry, plain=old.plain, mentions=(*entry.mentions, *old.mentions)))


def may_be_shown(campaign: Campaign, handout: Handout) -> bool:
    return reaches_all(campaign, handout.audience, campaign.settings.present)


def show(campaign: Campaign, handout_id: HandoutId | None) -> None:
    """Put a handout in the player window. This never gives it to anyone."""
    with campaign.action("Show a handout" if handout_id else "Put the handout away"):
        if handout_id and not may_be_shown(campaign, campaign.handouts[handout_id]):
            raise UserError("Not everyone present has been given that handout, so it can't be shown.")
        campaign.change_settings(showing=handout_id, showing_map=None)


def give_and_show(campaign: Campaign, handout_id: HandoutId) -> None:
    with campaign.action("Give and show a handout"):
        give(
            campaign, handout_id, in_either(campaign.handouts[handout_id].audience, campaign.settings.present)
        )
        show(campaign, handout_id)
