from datetime import date

import pytest

from tieout.filings.models import Filing
from tieout.parsing.models import Block, BlockKind
from tieout.research.models import Citation, Claim, Tick
from tieout.research.report import abbreviations
from tieout.research.report.models import Chapter, ChapterKey, Part


def explained(claims, own, earlier=()):
    """The claims cite the last block of `own`."""
    texts = {1: own, 2: earlier}
    filings = [Filing(1, f"filing-{n}", "10-K", date(2025, 1, 1), None, parse_id=n) for n in texts]
    glossary = abbreviations.Glossary(
        filings, lambda n: [Block(i, BlockKind.PARAGRAPH, t) for i, t in enumerate(texts[n])]
    )
    cited = (Citation("filing-1", 1, len(own) - 1, ""),)
    made = tuple(Claim(c, cited) if isinstance(c, str) else c for c in claims)
    (chapter,) = abbreviations.explained(
        [Chapter(ChapterKey.RISKS, "Risks", (Part(made),))], glossary
    )
    return chapter.parts[0].claims


@pytest.mark.parametrize(
    ("definition", "said", "shown"),
    [
        (
            "We obey the Garden Tools Act (“GTA”).",
            "The GTA won.",
            "The GTA [Garden Tools Act] won.",
        ),
        (
            "The U.S. government, or USG, asked.",
            "USG staff came.",
            "USG [U.S. government] staff came.",
        ),
        (
            "The Office of Rakes & Hoes (ORH) asked.",
            "ORH’s fine.",
            "ORH’s [Office of Rakes & Hoes] fine.",
        ),
        ("We grant stock units (SUs).", "All SUs vest.", "All SUs [stock units] vest."),
        (
            "In May the European Commission (the “Commission”) wrote.",
            "Then the Commission fined us.",
            "Then the [European] Commission fined us.",
        ),
        ("Sales rose in Ohio (XYZ).", "XYZ grew.", "XYZ grew."),
        ("We report to the European Union (EU).", "The EU wrote.", "The EU wrote."),
    ],
)
def test_a_term_is_explained_in_the_filings_own_words(definition, said, shown):
    (claim,) = explained([said], [definition])

    assert claim.text == shown
    assert all(citation.quote in definition for citation in claim.citations)
    assert len(claim.citations) == 1 + (shown != said)


def test_a_term_is_explained_once():
    claims = explained(["The GTA and the GTA.", "The GTA."], ["The Garden Tools Act (GTA)."])

    assert [claim.text for claim in claims] == [
        "The GTA [Garden Tools Act] and the GTA.",
        "The GTA.",
    ]


def test_the_nearest_definition_before_the_passage_counts():
    own = [
        "Filed with the Securities and Exchange Commission (the “Commission”).",
        "We heard from the Federal Trade Commission (the “Commission”).",
    ]

    (claim,) = explained(["Then the Commission sued."], own)

    assert claim.text == "Then the [Federal Trade] Commission sued."


@pytest.mark.parametrize(
    ("own", "shown"),
    [("The European Commission wrote.", "the [European] Commission"), ("None.", "the Commission")],
)
def test_another_years_name_holds_only_if_this_filing_uses_it_too(own, shown):
    earlier = ["We met the European Commission (the “Commission”)."]

    (claim,) = explained(["Then the Commission sued."], [own], earlier)

    assert claim.text == f"Then {shown} sued."


def test_ticks_and_marks_keep_to_their_words():
    text = "We paid $5 under the GTA and $7 later."
    ticks = tuple(Tick(text.index(f), text.index(f) + 2, "") for f in ("$5", "$7"))
    claim = Claim(text, (Citation("filing-1", 1, 0, text),), ticks, changed=((32, 37),))

    (claim,) = explained([claim], ["The Garden Tools Act (GTA)."])

    assert [claim.text[tick.start : tick.end] for tick in claim.ticks] == ["$5", "$7"]
    assert [claim.text[slice(*span)] for span in claim.changed] == ["later"]


def test_a_claim_with_a_label_that_the_page_never_explains_is_left_out():
    own = ["On May 2 we bought Rake Works (the “Closing”).", "We sell in the Philippines."]
    told = ["Sales in the Philippines rose.", "After a closing (the “Closing”) came a gain."]

    claims = explained(["At the Closing, we had a gain.", *told, "The Closing was late."], own)

    assert [claim.text for claim in claims] == [*told, "The Closing was late."]


@pytest.mark.parametrize(
    ("definition", "said", "shown"),
    [
        ("We have Garden Tools (EGT).", "EGT sales rose.", "EGT [Garden Tools] sales rose."),
        (
            "Rake Works, Inc. (“Rakes”), our wholly-owned subsidiary, makes rakes.",
            "A grower sued Rakes for fraud.",
            "A grower sued Rakes [a subsidiary] for fraud.",
        ),
        (
            "Rake Works, Inc. (“Rakes”), a subsidiary of Hoe Corp, makes rakes.",
            "We sued Rakes for fraud.",
            "We sued Rakes for fraud.",
        ),
    ],
)
def test_a_segments_initials_and_a_subsidiary_are_explained(definition, said, shown):
    assert [claim.text for claim in explained([said], [definition])] == [shown]
