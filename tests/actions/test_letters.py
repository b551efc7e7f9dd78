import email
import email.policy

import pytest

from gmscreen.actions import campaign_settings, corrections, email_turns, knowledge, log, players
from gmscreen.actions.post import letters
from gmscreen.documents.export import render
from gmscreen.documents.jobs import Job
from gmscreen.model.records import GM_ONLY
from gmscreen.visibility import reports
from gmscreen.visibility.letter_passages import is_stale
from tests.helpers import add

ANN, BEN = 1, 2


@pytest.fixture
def party(runes):
    for name in ("Ann", "Ben"):
        add(runes, name, pc="yes")
    return runes


def said(campaign, player):
    return [line.body for line in reports.report_for(campaign, player).lines]


def test_shared_prose_is_masked_for_each_reader_and_goes_only_to_witnesses(party):
    knowledge.set_known(party, add(party, "Vorlag", alias="the guest"), "named", (ANN,))
    public, private = log.note(party, "Knock."), log.note(party, "Wink.", (ANN,))
    letters.share(party, ANN, letters.rewrite(party, ANN, [public.position], "Vorlag knocks."))
    assert letters.share(party, ANN, letters.rewrite(party, ANN, [private.position], "He winks.")) == []
    aside = letters.add(party, ANN, after=private.position)
    letters.rewrite(party, ANN, [aside], "Twice.")
    assert letters.share(party, ANN, aside) == []
    assert (said(party, ANN)[1:], said(party, BEN)) == (
        ["Vorlag knocks.", "He winks.", "Twice."],
        ["The guest knocks."],
    )


def test_prose_follows_the_events_that_it_stands_for(party):
    first, second = log.note(party, "One."), log.note(party, "Two.")
    letters.rewrite(party, ANN, [first.position, second.position], "Both.")
    amended = corrections.amend(party, second.id, text="Three.")
    assert said(party, ANN) == ["Both."] and is_stale(reports.passages(party, ANN)[0])
    corrections.readdress(party, [amended.id], GM_ONLY)
    assert said(party, ANN) == ["One."]


def test_a_correction_never_quotes_what_was_not_sent(party):
    hidden, dressed = log.note(party, "Left out."), log.note(party, "Plain.")
    letters.rewrite(party, ANN, [hidden.position], "")
    letters.rewrite(party, ANN, [dressed.position], "Fancy.")
    email_turns.mark_sent(party, ANN)
    email_turns.begin_next(party)
    for entry in (hidden, dressed):
        corrections.strike(party, entry.id)
    assert [(line.body, line.void) for line in reports.report_for(party, ANN).corrections] == [
        ("Fancy.", True)
    ]


@pytest.mark.parametrize(
    "name",
    [
        "Smith, Jones, Brown and Robinson, Solicitors, of the Very Long Name, Limited, Esq.",
        "Фёдор, сын Ивана, " * 5 + "младший",
    ],
)
def test_headers_survive_real_names(party, name):
    title = "Очень длинное название кампании о переправе через реку у брода цапель и троллей"
    campaign_settings.set_title(party, title)
    players.edit(party, ANN, name=name, address="ann@straße.example")
    data = render(party, Job("report", ANN), ".eml")[0]
    draft = email.message_from_bytes(data, policy=email.policy.default)
    [to] = draft["To"].addresses
    assert (to.display_name, to.addr_spec, draft["Subject"]) == (
        name,
        "ann@xn--strae-oqa.example",
        f"{title}: turn 1",
    )
    assert data.isascii()
