import pytest

from tests.support.changes import (
    RIVALS,
    SUPPLY,
    TARIFFS,
    WEATHER,
    risks,
    statuses,
    year_on_year,
)
from tests.support.documents import heading

FILLER = "Our competitors might also bundle gloves, seeds and watering cans with their tools."
TITLE = "We depend on a single steel supplier."


def reasons_for(new, old=None):
    comparison = year_on_year(risks(*SUPPLY, *filter(None, [old])), risks(*SUPPLY, new))
    return comparison.changes[0].reasons


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        (
            "We may transfer customer data to servers abroad.",
            "We transfer customer data to servers abroad.",
            "a hypothetical became a fact",
        ),
        (
            "Port closures could delay our deliveries to retailers.",
            "Port closures have delayed, and could again delay, our deliveries to retailers.",
            "a hypothetical became a fact",
        ),
        (
            "Software that we license may contain serious defects.",
            "Software that we license may contain, and on occasion has contained, serious defects.",
            "a hypothetical became a fact",
        ),
        (
            "Substantially all of our handles are turned by partners in Poland.",
            "A significant majority of our handles are turned by partners in Poland.",
            "weakened: “substantially all” → “significant majority”",
        ),
        (
            "We are in compliance with the terms of our bank loan.",
            "We are not in compliance with the terms of our bank loan.",
            "a negation was added",
        ),
    ],
)
def test_one_decisive_word_outranks_a_whole_new_sentence(old, new, reason):
    comparison = year_on_year(risks(*SUPPLY, old, *RIVALS), risks(*SUPPLY, new, *RIVALS, FILLER))

    first, second = comparison.changes
    assert (first.new.text, first.reasons[0], second.new.text) == (new, reason, FILLER)


def test_a_clause_that_happens_to_hold_a_not_is_no_reversal():
    old = "If the kilns break down, output would fall sharply."
    new = "If the kilns break down or do not ignite, output would fall sharply."

    assert "a negation was added" not in reasons_for(new, old)


def test_a_supposition_is_not_called_a_fact():
    supposed = "Regulators may close the forge if they believe that we have polluted the river."

    assert "a statement of fact" not in reasons_for(supposed)
    assert "a statement of fact" in reasons_for("Regulators have closed the forge by the river.")


def test_the_reasons_name_the_party_the_amount_and_the_event():
    reasons = reasons_for(
        "In May 2024, the Bank of Ruritania fined us $9 million for late filings."
    )

    assert set(reasons) == {
        "new content",
        "a dated event",
        "newly names Bank of Ruritania",
        "says “fined”",
        "a ruling or a settlement",
        "gives an amount: $9 million",
    }


def test_a_changed_amount_is_set_beside_the_one_it_replaced():
    old = "Domestic sales grew 9% while exports fell 2% and licensing grew 14%."
    new = "Domestic sales grew 2% while exports fell 2% and licensing grew 13%."

    assert "9% → 2%" in reasons_for(new, old)


def test_an_abbreviated_amount_keeps_its_scale():
    said = "We have committed {} to build the plant in the north of the country."

    assert "$900m → $5.5bn" in reasons_for(said.format("$5.5bn"), said.format("$900m"))


def test_a_sentence_ranks_ahead_of_the_one_that_refers_to_it():
    finding = "Our steel mill was blamed."
    sequel = "After this finding, on May 2, 2024, the Ohio Supreme Court imposed a $4 million fine."

    comparison = year_on_year(risks(*SUPPLY), risks(*SUPPLY, f"{finding} {sequel}"))

    assert [change.new.text for change in comparison.changes] == [finding, sequel]


def test_whole_risks_added_and_dropped_come_first():
    comparison = year_on_year(
        risks(*SUPPLY, *RIVALS, *WEATHER), risks(*SUPPLY, *RIVALS, FILLER, *TARIFFS)
    )

    assert list(statuses(comparison).items()) == [
        ("New tariffs on steel have raised our costs.", "new"),
        ("A wet spring would reduce demand for our tools.", "removed"),
        ("Larger rivals may undercut our prices.", "expanded"),
    ]
    assert [change.rank for change in comparison.changes] == [1, 2, 3, 4, 5, 6]


def test_a_topic_with_news_is_not_reworded_though_its_length_is_the_same():
    old = "Inspectors visit our workshops every autumn to examine guards, gloves and ventilation."
    new = "On April 23, 2024, the Commission fined us €500 million over exclusive dealing terms."

    assert statuses(year_on_year(risks(*SUPPLY, old), risks(*SUPPLY, new))) == {TITLE: "expanded"}


def test_a_topic_that_loses_a_statement_is_reduced():
    assert statuses(year_on_year(risks(*SUPPLY), risks(*SUPPLY[:2]))) == {TITLE: "reduced"}


def test_a_topic_keeps_its_identity_under_a_new_heading():
    renamed = heading("We rely on a sole steel supplier."), *SUPPLY[1:]
    (before,) = year_on_year(risks(*RIVALS), risks(*RIVALS, *SUPPLY)).topics

    (after,) = year_on_year(risks(*RIVALS, *SUPPLY), risks(*RIVALS, *renamed)).topics

    assert (after.status, after.earlier_key) == ("reworded", before.key)


def test_the_share_changed_counts_the_words_of_both_versions():
    old, new = "Ash handles crack in dry winters.", "Oak handles crack in dry winters."

    comparison = year_on_year(risks(old), risks(new))

    shares = {item.item: (item.changed_words, item.words) for item in comparison.items}
    assert shares == {"1": (0, 22), "1A": (2, 12)}
    assert comparison.changes[0].redline() == [("del", "Ash"), ("ins", "Oak"), ("same", new[3:])]
