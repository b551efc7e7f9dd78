"""Who is present: arriving and leaving, cutting between the parts of a split party, and private acts."""

from msgspec.structs import replace

from gmrules import UserError
from gmscreen.actions import log, rounds
from gmscreen.model.audiences import USUAL, Addressing, reaches_all
from gmscreen.model.campaign import Campaign
from gmscreen.model.ids import EncounterId, PlayerId
from gmscreen.model.records import EVERYONE, GM_ONLY, Audience, Encounter, Entry, Scene


def set_present(campaign: Campaign, audience: Audience) -> None:
    """Set who is present. If anyone stays, the scene and its encounter go on; if not, cut to another."""
    if audience == GM_ONLY:
        raise UserError("Somebody must be present. To keep the next act from everyone, make it private.")
    with campaign.action("Change who is present"):
        settings, audience = campaign.settings, audience and tuple(sorted(set(audience)))
        if audience is None or reaches_all(campaign, audience, EVERYONE):
            _rejoin_any_fight(campaign)
            campaign.change_settings(present=audience, elsewhere=())
            return
        elsewhere = [_without(scene, audience) for scene in settings.elsewhere]
        if settings.present is not None and set(settings.present).isdisjoint(audience):
            elsewhere.append(_scene_now(campaign, settings.present))
            theirs = next((scene for scene in settings.elsewhere if set(scene.present) & set(audience)), None)
            _resume(campaign, theirs, taken={scene.running for scene in elsewhere if scene.present})
        campaign.change_settings(
            present=audience, elsewhere=tuple(scene for scene in elsewhere if scene.present)
        )
        rounds.have_acted(campaign)  # whoever was still to act may have left


def split_off(campaign: Campaign, audience: Audience) -> None:
    """Start a new scene for these players. The fight stays behind, unless most of its players leave."""
    with campaign.action("Change who is present"):
        running = campaign.running_encounter
        if audience and running and running.members:
            here = [player.id for player in campaign.players_in(campaign.settings.present)]
            rest = tuple(who for who in here if who not in audience)
            fighters = (campaign.characters[member.who] for member in running.members)
            fighting = {one.player for one in fighters if one.sheet.pc}.intersection(here)
            if rest and len(fighting.intersection(rest)) >= len(fighting.intersection(audience)):
                campaign.change_settings(present=rest)  # so that what follows is a cut away from them
        set_present(campaign, audience)


def other_groups(campaign: Campaign) -> list[tuple[PlayerId, ...]]:
    """Return the parts of the party that the GM can cut to, the one that has waited longest first."""
    settings, active = campaign.settings, {player.id for player in campaign.active_players()}
    if settings.present is None:
        return []
    groups = [tuple(who for who in scene.present if who in active) for scene in settings.elsewhere]
    unplaced = tuple(sorted(active.difference(settings.present, *groups)))
    return [group for group in (unplaced, *groups) if group]


def cut_away(campaign: Campaign) -> None:
    with campaign.action("Cut to the others"):
        if not (groups := other_groups(campaign)):
            raise UserError("The party is all together. To split it, untick someone in “Present”.")
        set_present(campaign, groups[0])


def make_next_act_private(campaign: Campaign, players: tuple[PlayerId, ...] | None) -> None:
    """Send the next logged act only to these players. Pass None to cancel that."""
    with campaign.action("Make the next act private"):
        campaign.change_settings(private=players)


def start_scene(campaign: Campaign, title: str, present: Audience, audience: Addressing = USUAL) -> Entry:
    with campaign.action("Start a scene"):
        split_off(campaign, present)
        return log.note(campaign, title, audience, is_scene=True)


def _rejoin_any_fight(campaign: Campaign) -> None:
    """Switch to another scene's running fight if the current encounter has started and is empty."""
    if campaign.encounter.shown and not campaign.encounter.members:
        for scene in campaign.settings.elsewhere:
            if (theirs := campaign.encounters.get(scene.running)) and theirs.members:
                campaign.change_settings(encounter=theirs.id, running=theirs.id)


def _without(scene: Scene, leaving: tuple[PlayerId, ...]) -> Scene:
    return replace(scene, present=tuple(who for who in scene.present if who not in leaving))


def _scene_now(campaign: Campaign, present: tuple[PlayerId, ...]) -> Scene:
    running = campaign.running_encounter
    return Scene(present, encounter=campaign.encounter.id, running=running.id if running else None)


def _resume(campaign: Campaign, scene: Scene | None, taken: set[EncounterId | None]) -> None:
    """Switch to a scene's encounters. If it has none running, use an empty one that no other scene sees."""
    running = campaign.encounters.get(scene.running) if scene else None
    if running is None:
        spare = (
            one
            for one in campaign.encounters
            if one.shown and not (one.members or one.pending or one.id in taken)
        )
        running = next(spare, None) or campaign.encounters.put(
            Encounter(campaign.encounters.next_id(), "Meanwhile", shown=True)
        )
    current = campaign.encounters.get(scene.encounter) if scene else None
    if current is None or current.shown:  # it may have been started since, by the others
        current = running
    campaign.change_settings(encounter=current.id, running=running.id)


def go_to_player(campaign: Campaign, player: PlayerId) -> None:
    """Cut to the part of the party that a player is in, if the party is split."""
    with campaign.action("Cut to another player"):
        if group := next((group for group in other_groups(campaign) if player in group), None):
            set_present(campaign, group)
