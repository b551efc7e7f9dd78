"""Campaigns of any length, made by playing through the real actions."""

import shutil
from pathlib import Path
from random import Random

from msgspec.structs import replace

from gmrules.content import PhraseList
from gmrules.dice import SeededDice
from gmrules.generation import Request
from gmrules.ids import CharacterId
from gmrules.npcs.orders import Order
from gmscreen.actions import characters, encounters, exchanges, log, npcs
from gmscreen.actions.book import maps, pages
from gmscreen.actions.new_campaign import create
from gmscreen.model.book.polygons import rectangle
from gmscreen.model.campaign import Campaign
from gmscreen.model.game_setup import build_game
from gmscreen.model.opening import open_campaign
from gmscreen.model.records import EVERYONE, GM_ONLY
from gmscreen.paths import resource
from gmscreen.transfer.vault.vault_import import import_folder

_ENTRIES_A_SESSION = 200
_ENTRIES_A_SCENE = 40
_ONE_DISGUISED_IN = 10
PAGES = 5_000
_LINKS_A_PAGE = 10


def _generate(campaign: Campaign, count: int, seed: int, pc: bool = False) -> list[CharacterId]:
    return [c.id for c in npcs.generate(campaign, Order(Request(pc=pc), count), seed)] if count else []


def _disguise(campaign: Campaign, who: CharacterId) -> str:
    characters.edit(campaign, who, lambda sheet: replace(sheet, alias=f"the stranger in mask {who}"))
    return campaign.characters[who].name


def _play_session(
    campaign: Campaign, party: list[CharacterId], newcomers: int, secret_names: list[str], random: Random
) -> None:
    game, dice = campaign.game, SeededDice(random.getrandbits(32))
    lines = [line for phrases in game.content.all(PhraseList) for line in phrases.lines]
    foes = _generate(campaign, newcomers, random.getrandbits(32))
    secret_names += [_disguise(campaign, who) for who in foes[::_ONE_DISGUISED_IN]]
    last = campaign.log.next_id() + _ENTRIES_A_SESSION
    log.start_session(campaign)
    while (number := campaign.log.next_id()) < last:
        kind = random.random()
        if number % _ENTRIES_A_SCENE == 2:
            log.note(campaign, random.choice(lines)[:40], is_scene=True)
        elif kind < 0.4:
            pair = (campaign.characters[random.choice(side)] for side in (party, foes))
            exchanges.play_alone(campaign, game.declare(*pair), dice)
        elif kind < 0.7:
            log.roll_dice(campaign, random.choice(("2d6", "d20+3", "4d6kh3")), dice)
        else:
            text = " ".join(random.sample(lines, random.randint(1, 3)))
            if random.random() < 0.5:
                text += f" {random.choice(secret_names)} knows more than {random.choice(secret_names)} says."
            log.note(campaign, text, GM_ONLY if kind > 0.95 else EVERYONE)


def build(path: Path, game: str, entries: int, people: int) -> Path:
    """One NPC in ten is disguised, and half the notes name two of those.

    It ends with four fresh player characters facing six fresh foes, who count among `people`.
    """
    path.unlink(missing_ok=True)  # a part may be run more than once
    create(path, game)
    random, sessions = Random(1), entries // _ENTRIES_A_SESSION
    # Each action keeps its own undo step, as in play. Only the commits are spared.
    with open_campaign(path) as campaign, campaign.database.transaction():
        party = _generate(campaign, 4 if sessions else 0, 1, pc=True)
        secret_names: list[str] = []
        for done in range(sessions):
            newcomers = (people - 10 - len(campaign.characters.by_id)) // (sessions - done)
            _play_session(campaign, party, newcomers, secret_names, random)
        encounters.join(campaign, _generate(campaign, 4, 2, pc=True) + _generate(campaign, 6, 3))
    return path


def big(folder: Path, game: str) -> Path:
    """Ten years of weekly play. It is made once for all the parts that use it."""
    path = folder / f"{game}-big.gmscreen"
    return path if path.exists() else build(path, game, entries=100_000, people=5_000)


def vault(folder: Path, pages: int) -> Path:
    """A hundred pages to a folder. Each has ten paragraphs with a link in each; one in ten has a clue."""
    random, root = Random(1), folder / f"vault-{pages}"
    lines = [line for phrases in build_game("dawn-guard").content.all(PhraseList) for line in phrases.lines]
    for number in range(pages):
        others = random.sample(range(pages), _LINKS_A_PAGE)
        parts = [f"{' '.join(random.sample(lines, 2))} See [[Page {other}]]." for other in others]
        parts += [] if number % 10 else [f"> [!clue] Sign {number}\n> {random.choice(lines)}"]
        path = root / f"Part {number // 100}" / f"Page {number}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("---\ntype: place\n---\n" + "\n\n".join(parts), encoding="utf-8")
    return root


def _add_maps(campaign: Campaign) -> None:
    """Add ten maps, each with twenty pins and twenty revealed areas."""
    picture = campaign.pictures.add(resource("examples", "heron-valley.png"))
    for number in range(10):
        target = pages.add(campaign, f"Map {number}", "place").target
        maps.set_picture(campaign, target, picture, (1_200, 800))
        for room in range(20):
            maps.set_area(campaign, target, f"Room {room}", rectangle((room * 60, 0), (room * 60 + 50, 400)))
            maps.pin(campaign, target, f"Page {number * 20 + room}", (room * 60 + 20, 200))
            maps.reveal(campaign, target, maps.area_named(campaign, target, f"Room {room}"))


def with_book(folder: Path, game: str) -> Path:
    """The big campaign, with 5,000 pages, 50,000 links and ten maps added."""
    path = folder / f"{game}-with-book.gmscreen"
    if not path.exists():
        shutil.copy(big(folder, game), path)
        with open_campaign(path) as campaign:
            import_folder(campaign, vault(folder, PAGES))
            _add_maps(campaign)
    return path
