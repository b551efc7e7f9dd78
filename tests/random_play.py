"""A GM who presses things at random. Any text that must stay secret carries SECRET."""

from contextlib import suppress
from random import Random

from msgspec.structs import replace

from gmrules import UserError
from gmrules.character import Condition
from gmrules.dice import SeededDice
from gmrules.random_tables import RandomTable, Row
from gmscreen.actions import (
    campaign_settings,
    characters,
    corrections,
    email_turns,
    encounters,
    exchanges,
    handouts,
    health,
    house_content,
    log,
    random_tables,
    rounds,
)
from gmscreen.model.records import EVERYONE, GM_ONLY

SECRET = "Xyzzy"


def play_randomly(campaign, seed, steps, sending=True):
    random, dice, c = Random(seed), SeededDice(seed), campaign

    def anyone():
        return random.choice(c.roster())

    def gossip():
        name = anyone().name
        return f"They say {random.choice([name, name.upper(), name.lower()])} was here."

    def entry():
        return random.choice(list(c.log.in_order()))

    def exchange():
        first, second = random.sample(c.roster(), 2)
        options = random.choice(
            [{}, {}, {"spirit": True}, {"spell": True}] if c.game.has_rests else [{}, {"roll": "lynch"}]
        )
        declared = exchanges.waiting_declaration(c) or c.game.declare(first, second, **options)
        exchanges.play(
            c, replace(declared, settled=False) if hasattr(declared, "settled") else declared, dice
        )

    def amend():
        old = entry()
        corrections.amend(c, old.id, {who: anyone().id for who in old.result.actors[:1]}, text=gossip())

    actions = [
        exchange, exchange, exchange, exchange, amend,
        lambda: exchanges.answer(c, settled=True, instead=gossip(), chaos=gossip()),
        lambda: exchanges.call_off(c),
        lambda: log.note(c, gossip(), EVERYONE, random.choice(["note", "scene"])),
        lambda: log.note(c, f"{SECRET} note", GM_ONLY, random.choice(["note", "scene"])),
        lambda: log.note(c, gossip(), (random.choice(c.active_players()).id,)),
        lambda: log.start_session(c, gossip()),
        lambda: log.roll_dice(c, f"2d6 # {gossip()}", dice),
        lambda: log.roll_dice(c, f"d20 # {SECRET}", dice, GM_ONLY),
        lambda: log.roll_dice(c, "lynch 4 # Mind", dice, EVERYONE, anyone().id),
        lambda: health.adjust(c, anyone().id, random.choice([-3, 2, 9])),
        lambda: health.add_condition(c, anyone().id, Condition(gossip(), "fight", 1)),
        lambda: health.add_condition(c, anyone().id, Condition(f"{SECRET} curse", "", -1, secret=True)),
        lambda: health.advance(c, anyone().id, random.choice(list(c.game.stat_names))),
        lambda: health.rest(c),
        lambda: corrections.strike(c, entry().id),
        lambda: corrections.retell(c, entry().id, gossip()),
        lambda: encounters.prepare(c, f"{SECRET} ambush"),
        lambda: encounters.switch_to(c, random.choice(list(c.encounters)).id),
        lambda: encounters.start(c),
        lambda: encounters.end_fight(c),
        lambda: encounters.join(c, [anyone().id]),
        lambda: encounters.leave(c, anyone().id),
        lambda: encounters.move(c, anyone().id, random.randrange(5)),
        lambda: encounters.advance_clock(c, random.choice(c.game.clock)),
        lambda: rounds.pass_turn(c),
        lambda: characters.duplicate(c, anyone().id),
        lambda: characters.delete(c, [random.choice([one for one in c.roster() if not one.sheet.pc][3:]).id]),
        lambda: characters.make_template(c, anyone().id),
        lambda: handouts.show(c, handouts.add(c, gossip(), text=f"# {gossip()}\n\n**{gossip()}**").id),
        lambda: handouts.add(c, f"{SECRET} map", text=SECRET),
        lambda: random_tables.roll_on(c, RandomTable(SECRET, "d1", (Row(((1, 1),), SECRET),)), dice),
        lambda: random_tables.save_roll(c, f"d6 # {SECRET}"),
        lambda: campaign_settings.set_rule(c, c.game.switches[0].key, random.choice(list(c.game.switches[0].choices))),
        lambda: house_content.new_item(c, random.choice(c.game.content_kinds)),
        lambda: campaign_settings.set_title(c, gossip()),
        lambda: email_turns.set_orders(c, random.choice(c.active_players()).id, f"{SECRET} orders"),
        lambda: email_turns.set_deadline(c, gossip()),
        lambda: email_turns.begin_next(c),
        *[lambda: email_turns.mark_sent(c, random.choice(c.active_players()).id)] * sending,
    ]  # fmt: skip
    for _ in range(steps):
        with suppress(UserError, IndexError):  # there may be nothing to choose from
            random.choice(actions)()
