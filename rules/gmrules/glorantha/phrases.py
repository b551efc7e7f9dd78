"""What the log calls each outcome, and how it tells it."""

from gmrules.game.wording import Phrase

PHRASES = {
    ("fight", "wins"): Phrase("Wins", "{a} beats {b}."),
    ("fight", "wins-wounded"): Phrase("Wins, wounded", "{a} beats {b}, but is wounded."),
    ("fight", "loses-wounding"): Phrase("Loses, wounding", "{a} is beaten by {b}, but draws blood."),
    ("fight", "loses"): Phrase("Loses", "{a} is beaten by {b}."),
    ("contest", "wins"): Phrase("Wins", "{a} gets the better of {b}."),
    ("contest", "loses"): Phrase("Loses", "{a} is outdone by {b}."),
    ("task", "wins"): Phrase("Succeeds", "{a} manages it."),
    ("task", "loses"): Phrase("Fails", "{a} can't manage it."),
    ("spell", "wins"): Phrase("Spell works", "{a} casts {subject} on {b}."),
    ("spell", "loses"): Phrase("Spell fails", "{b} throws off {subject} from {a}."),
    ("own-spell", "wins"): Phrase("Spell works", "{a} casts {subject}."),
    ("own-spell", "loses"): Phrase("Spell fails", "{a} fails to cast {subject}."),
    ("spirit", "wins"): Phrase("Wins the round", "{a} overpowers {b} in spirit."),
    ("spirit", "loses"): Phrase("Loses the round", "{a} is overpowered in spirit by {b}."),
    ("spirit", "destroys"): Phrase("Destroys", "{a} destroys {b} in spirit combat."),
    ("spirit", "routs"): Phrase("Drives off", "{a} drives off {b} in spirit combat."),
    ("spirit", "escapes"): Phrase("Escapes", "{a} is losing to {b} in spirit combat, and breaks away."),
    ("spirit", "destroyed"): Phrase("Destroyed", "{a} is destroyed by {b} in spirit combat."),
    ("destruction", "wins"): Phrase("Destroys", "{a} destroys {b} in spirit combat."),
    ("destruction", "loses"): Phrase("Destroyed", "{a} is destroyed by {b} in spirit combat."),
    ("disengage", "wins"): Phrase("Disengages", "{a} breaks away."),
    ("disengage", "loses"): Phrase("Held", "{a} can't break away."),
    ("raise", "wins"): Phrase("Power raise", "{a} draws strength from the victory."),
    ("raise", "loses"): Phrase("No power raise", "{a} is no stronger for the victory."),
    ("bought", ""): Phrase("Magic", "{a} buys {subject}."),
    ("sacrifice", ""): Phrase("Sacrifice", "{a} gives up Pow for {subject}."),
    ("award", ""): Phrase("A god's award", "{a} is granted {subject}."),
}
