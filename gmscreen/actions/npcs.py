"""Making NPCs from what the GM asks for, and making parts of them up again."""

import dataclasses
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from gmrules import UserError, belongings, counts
from gmrules.character import Fighter, Sheet
from gmrules.content import NATURES, Place
from gmrules.dice import SeededDice, roll
from gmrules.game import AnyFighter, AnyGame
from gmrules.generation import Randomness, Request
from gmrules.ids import TRIAL_ID, CharacterId
from gmrules.matching import fold
from gmrules.npcs import bestiary, making
from gmrules.npcs.orders import Order, check_count
from gmrules.npcs.vocabulary import Vocabulary
from gmrules.plurals import singular
from gmrules.text import capitalised
from gmrules.values import MAX_NAME
from gmscreen.actions import characters, encounters, knowledge
from gmscreen.actions.characters import Newcomer
from gmscreen.actions.game_material import templates_of
from gmscreen.actions.npc_context import last_request, randomness_for, remember_request, tie_for
from gmscreen.model.book.index import Book
from gmscreen.model.campaign import Campaign
from gmscreen.model.records import EVERYONE, AnyCharacter, Template
from gmscreen.visibility.word_keys import is_ordinary

_KEEPERS = ("Landlady", "Landlord", "Hostess", "Proprietor", "Manager")
_UNSEEN = re.compile(r"(?i)(?:the )?(?:invisible|hidden|unseen|lurking)\b")
_CHANGES_SHAPE = re.compile(
    r"(?i)\b(?:shape-?(?:chang|shift)er|doppelg[aä]nger|were(?:wolf|rat|bear|boar|tiger))"
)
_AGAIN = re.compile(
    r"(?i)(?:another(?: one)?|(?:the )?same(?: again)?|again"
    r"|(?:another )?(?P<count>[\dd+]+|one) more|another (?P<more>\d+))"
    r"(?: (?:of|like) (?:those|them|these|that|the same|him|her))?"
)


def vocabulary(campaign: Campaign) -> Vocabulary:
    def sheet_of(name: str) -> Sheet | None:
        whole = {name, _whole_name(campaign, name)}
        found = (one.id for one in campaign.characters.in_play() if one.name in whole)
        return next((campaign.characters[who].sheet for who in found), None)

    templates = [template.sheet.name for template in campaign.templates]
    return Vocabulary(campaign.game, templates, is_ordinary, sheet_of)


def _linked(campaign: Campaign, note: str) -> str:
    """Return a note with a link for each character or page that it names."""
    book, words = Book(campaign), list(re.finditer(r"[\w'’-]+?(?=['’]s\b)|[\w'’-]+", note))
    pieces, done = list[str](), 0
    for first, word in enumerate(words):
        for last in reversed(words[first : first + 5] if word.start() >= done else ()):
            name = note[word.start() : last.end()]
            if (name.islower() and last is word and is_ordinary(name)) or "[[" in note[: word.start()][-2:]:
                continue
            target = book.named(name)
            if (
                title := name
                if target and target.kind in ("page", "character")
                else _whole_name(campaign, name)
            ):
                pieces += note[done : word.start()], f"[[{name}]]" if title == name else f"[[{title}|{name}]]"
                done = last.end()
                break
    return "".join(pieces) + note[done:]


def _whole_name(campaign: Campaign, part: str) -> str:
    """Return the name of the one character who has this word as their given or family name, or ""."""
    if not part.istitle() or " " in part:
        return ""
    names = [one.name for one in campaign.characters.in_play() if part in one.name.split() and not one.number]
    return names[0] if len(names) == 1 and len(part) > 2 and part != "The" else ""


def _read_orders(text: str, known: Vocabulary, seed: int | None) -> list[Order]:
    from gmrules.npcs.reading import read_orders  # its patterns are slow to compile, so launch leaves it

    return read_orders(text, known, SeededDice(seed))


def _more_of(order: Order, count: int) -> Order:
    """Return an order for so many more of the same sort, without what was only one character's."""
    request = order.request._replace(name="")
    sort = order.template or (order.sheet.name if order.sheet else request.own_role or request.role)
    group = order.group or (sort if count > 1 else "")
    return dataclasses.replace(
        order, request=request, number=count, dice="", group=group, odd_one=None, odd_words=""
    )


def _take_a_pasted_namesake(campaign: Campaign, order: Order) -> None:
    """Make an order for "2 ghouls" one for copies of the Ghoul whose stat block the GM has pasted."""
    if order.sheet or order.place or not order.is_creature:
        return
    wanted = singular(fold(re.sub(r"^(?:an?|[\dd+]+) ", "", order.words)))
    alike = (
        one.id for one in reversed(campaign.characters.in_play()) if fold(one.group or one.name) == wanted
    )
    sheets = (campaign.characters[who].sheet for who in alike)
    if (sheet := next((one for one in sheets if one.printed), None)) and fold(order.template) != wanted:
        name = capitalised(wanted) if sheet.name[-1].isdecimal() else sheet.name
        order.sheet, order.group = replace(sheet, name=name), name
        order.template, order.built_on, order.archetype, order.powers = "", "", None, []
        order.request = Request()


def read(campaign: Campaign, text: str, seed: int | None = None) -> list[Order]:
    if not text.strip():
        return [Order(Request())]
    again = _AGAIN.fullmatch(counts.in_figures(text.strip()))
    orders = _read_orders(last_request(campaign) if again else text, vocabulary(campaign), seed)
    if again:
        how_many = (again["count"] or again["more"] or "1").replace("one", "1")
        orders = [_more_of(orders[-1], check_count(roll(how_many, SeededDice(seed)).total))]
    for order in orders:
        _take_a_pasted_namesake(campaign, order)
        order.notes = [_linked(campaign, note) for note in order.notes]
        # Only notes hold links, so a want or secret that names someone stands there too.
        said = (order.fields.get(key, "") for key in ("want", "secret", "manner"))
        order.notes += (linked for text in said if (linked := _linked(campaign, text)) != text)
        if order.match_for:
            order.match_for = characters.named(campaign, order.match_for).name
    return orders


def _newcomers(
    game: AnyGame, order: Order, randomness: Randomness, templates: Iterable[Template[Any]], first: int
) -> Iterator[Newcomer]:
    """Yield an order's characters. A group's members are numbered from `first`."""
    by_name = {one.sheet.name: one for one in templates}
    template, sheets = by_name.get(order.template), {name: one.sheet for name, one in by_name.items()}
    for number, (sheet, things) in enumerate(making.make(game, order, randomness, sheets), first):
        held = Counter(game.sheets.held(sheet))
        for thing in (*things, *(template.things if template else ())):
            held.update(dict([belongings.read(game.definition.coin, thing)]))
        yield Newcomer(
            replace(sheet, name=f"{order.group[: MAX_NAME - 10]} {number}") if order.group else sheet,
            player=order.player,
            damage=game.sheets.capacity(sheet) // 2 if "Wounded" in order.request.sorts else 0,
            number=number if order.group else 0,
            portrait=template.portrait if template else "",
            held=tuple(held.items()),
        )


def _tied(campaign: Campaign, new: Newcomer, random: Random) -> Newcomer:
    sheet = new.sheet
    is_free = not (sheet.notes or sheet.pc or new.number or {*NATURES, "child"} & set(sheet.marks))
    return new._replace(sheet=replace(sheet, notes=tie_for(campaign, random))) if is_free else new


def read_for(game: AnyGame, seed: int | None, text: str) -> list[Order]:
    """Read a request for a game with no campaign, which has only its rulebook's templates."""
    names = [template.sheet.name for template in templates_of(game).values()]
    return _read_orders(text, Vocabulary(game, names, is_ordinary), seed) if text else [Order(Request())]


def without_a_campaign(
    game: AnyGame, orders: Iterable[Order], randomness: Randomness
) -> Iterator[AnyFighter]:
    for order in orders:
        if order.match_for:
            raise UserError(f"A match for {order.match_for} needs the campaign that they are in: give -c.")
        if order.place:
            raise UserError("A place is a page of a campaign's book: give -c.")
        own = randomness if order.seed is None else Randomness(order.seed)
        for new in _newcomers(game, order, own, templates_of(game).values(), 1):
            yield Fighter(TRIAL_ID, new.sheet, dict(new.held))


def _numbered(campaign: Campaign, order: Order, randomness: Randomness) -> Iterator[Newcomer]:
    first = characters.next_number(campaign, order.group) if order.group else 0
    if order.sheet and first == 1 and _is_taken(campaign, order.group):
        first = 2
    return _newcomers(campaign.game, order, randomness, campaign.templates, first)


def _is_taken(campaign: Campaign, name: str) -> bool:
    return any(one.name == name for one in campaign.characters.in_play())


def _people_and_page(
    campaign: Campaign, order: Order, place: Place, randomness: Randomness
) -> list[AnyCharacter]:
    """Make a place's people, and its page. Someone whom the GM asked for replaces one with the same job."""
    from gmrules.npcs.places import people_of
    from gmscreen.actions.places import write_page

    known, guests = vocabulary(campaign), list(order.guests)
    wanted: list[tuple[Order, str]] = []
    # Orcs may drink at an inn, but a guard room that is full of them is theirs.
    is_a_lair = not place.prices and any(one.number > 1 and "monster" in one.request.marks for one in guests)
    for someone in () if is_a_lair else people_of(place, randomness, sum(one.number for one in guests)):
        usual = _read_orders(someone.asked, known, None)[0]
        jobs = {usual.request.own_role or usual.request.role, *(() if wanted else _KEEPERS)}
        same = next((one for one in guests if (one.request.own_role or one.request.role) in jobs), None)
        guests = [one for one in guests if one is not same]
        wanted.append((same or usual, someone.doing))
    present = [
        (one, doing)
        for own, doing in (*wanted, *((guest, ", ".join(guest.notes[:1]) * is_a_lair) for guest in guests))
        for one in characters.add(campaign, list(_numbered(campaign, own, randomness)))
    ]
    order.request = order.request._replace(name=write_page(campaign, order, place, present, randomness).title)
    return [one for one, _ in present]


def generate(
    campaign: Campaign, orders: Order | Sequence[Order], seed: int | None = None
) -> list[AnyCharacter]:
    """Make the characters of one order or several, as one step to undo."""
    orders = [orders] if isinstance(orders, Order) else orders
    count = check_count(sum(order.number for order in orders))
    seed = next((order.seed for order in orders if order.seed is not None), seed)
    label = "Generate an NPC" if count == 1 else f"Generate {count} characters"
    with campaign.action("Make a place" if orders[0].place else label):
        randomness, with_ties = randomness_for(campaign, seed), campaign.settings.ties and seed is None
        made: list[AnyCharacter] = []
        for order in orders:
            if order.place:
                made += _people_and_page(campaign, order, order.place, randomness)
                continue
            if order.sheet and not (order.group or order.match_for or order.request.pc):
                # A namesake is numbered, so that the log can tell the two apart.
                order.group = order.sheet.name if _is_taken(campaign, order.sheet.name) else ""
            if order.match_for and not order.sheet:
                hero = characters.named(campaign, order.match_for)
                order.sheet, _ = campaign.game.conflict.opponent(hero, order.chance, randomness)
            new = _numbered(campaign, order, randomness)
            is_tied = with_ties and not (order.template or order.sheet)
            made += characters.add(
                campaign, [_tied(campaign, one, randomness.random) if is_tied else one for one in new]
            )
    remember_request(campaign, orders[-1].words)
    return made


def bring_in(campaign: Campaign, order: Order) -> list[CharacterId]:
    """Make an order's creatures and put them in the encounter, with the party if it isn't there yet.

    One who is in the campaign already, and is standing elsewhere, comes in place of a copy.
    """
    with campaign.action("Bring in to the fight"):
        if all(own.sheet.name != order.template for own in campaign.templates):
            order.sheet = order.sheet or bestiary.sheet_of(campaign.game, order.template)
        name, encounter = order.sheet.name if order.sheet else order.template, campaign.encounter
        for own in campaign.templates:  # whose name may end in its adventure's, which players needn't see
            if own.provenance and name == own.sheet.name and name.startswith(f"{own.provenance.called} ("):
                name = order.group = own.provenance.called
        model = order.sheet or next(
            (own.sheet for own in campaign.templates if own.sheet.name == order.template), None
        )
        if model and not model.alias and _CHANGES_SHAPE.search(f"{model.name} {model.printed[:300]}"):
            order.fields["alias"] = "a stranger"  # since its name would give the game away
        namesakes = [campaign.characters[one.id] for one in campaign.characters.in_play() if one.name == name]
        free = [
            one.id for one in namesakes if not (encounter.member(one.id) or campaign.game.sheets.is_out(one))
        ]
        if order.number > 1 or order.dice or namesakes:
            order.group = name.removeprefix("The ")
        ids = (
            free[:1]
            if free and order.number == 1 and not order.dice and order.template in ("", name)
            else [one.id for one in generate(campaign, order)]
        )
        if _UNSEEN.match(name):
            knowledge.set_known_of_all(campaign, ids, "hidden", EVERYONE)
        if campaign.living_party() and not any(member.party for member in encounter.members):
            encounters.join_party(campaign)
        encounters.join(campaign, ids)
        return ids


def band_order(number: str, template: str, is_wounded: bool = False) -> Order:
    """Return the order for a number, or dice, of one template."""
    total = check_count(max(1, roll(number, SeededDice()).total))
    return Order(
        Request(sorts=("Wounded",) * is_wounded),
        total,
        template=template,
        dice="" if number.isdecimal() else number,
    )


def set_ties(campaign: Campaign, ties: bool) -> None:
    with campaign.action("Switch ties on" if ties else "Switch ties off"):
        campaign.change_settings(ties=ties)


def reroll(
    campaign: Campaign, who: CharacterId, request: Request, locked: Collection[str], seed: int | None = None
) -> None:
    """Generate a character again in place. The GM's notes, and a group member's name, always stay."""
    with campaign.action(f"Reroll {campaign.characters[who].name}"):
        old, game = campaign.characters[who], campaign.game
        held = {*locked, "name"} if old.number else set(locked)
        request = request._replace(pc=old.sheet.pc, kind=request.kind or game.generator.kind_of(old.sheet))
        new = game.generator.generate(request, randomness_for(campaign, seed), old.sheet, held)
        new = replace(new, emblem=making.emblem_of(game, replace(new, emblem=""), who))
        characters.edit(
            campaign, who, lambda _: replace(new, notes=old.sheet.notes, alias=new.alias or old.sheet.alias)
        )


def reroll_one(campaign: Campaign, who: CharacterId, field: str) -> None:
    """Make up just a character's name, stats, look, manner, want or secret again."""
    with campaign.action(f"Reroll the {field}"):
        randomness = randomness_for(campaign)
        characters.edit(campaign, who, lambda sheet: making.rerolled(campaign.game, sheet, field, randomness))
