import pytest

from tieout.text import sentences
from tieout.text.contradiction import Paraphrase

MARGIN = (
    "Gross margin decreased primarily due to higher freight costs and unfavorable product mix, "
    "partially offset by price increases."
)
PARTS = (
    "Pumps revenue increased due to orders from shipyards. "
    "Valves revenue increased due to the launch of a brass range."
)
BOTH_WAYS = "Backlog decreased from a year ago as orders slowed. Backlog increased sequentially."
TARIFFS = "If tariffs on steel are extended, our suppliers may raise prices and delay deliveries."
HAPPENED = "Storms have disrupted, and may again disrupt, production at our Ohio foundry."
PLAN = "We expect to complete the sale of the foundry in the spring."
SUIT = "Norvik filed a lawsuit against the Company, alleging that we copied its valve design."
DENIAL = "We have not drawn on the credit facility, and we believe that our cash is sufficient."
COVENANTS = "We were in compliance with all covenants under the credit facility."
RULING = "The court granted our motion to dismiss the complaint."
DEMAND = "Strong demand from shipyards drove an increase in overtime pay."
CONTROLS = "Our controls were not effective, because they did not prevent errors in inventory."


def fault(claim, source):
    return Paraphrase(claim, sentences.split(source), is_filer="Acme".__eq__).contradiction()


@pytest.mark.parametrize(
    ("claim", "source"),
    [
        ("Dearer freight and a worse mix cut gross margin, despite higher prices.", MARGIN),
        ("Gross margin fell on higher freight costs.", MARGIN),
        ("Higher freight costs drove gross margin down, though price increases helped.", MARGIN),
        ("Shipyard orders lifted Pumps revenue.", PARTS),
        ("Pumps rose due to shipyards, and Valves rose due to a brass range.", PARTS),
        ("Backlog was lower than a year ago.", BOTH_WAYS),
        ("Backlog grew sequentially.", BOTH_WAYS),
        ("Acme warns of late deliveries from suppliers under steel tariffs.", TARIFFS),
        ("Longer steel tariffs are a risk to supplier prices.", TARIFFS),
        ("Storms disrupted production at the Ohio foundry.", HAPPENED),
        ("The foundry sale should be complete in the spring.", PLAN),
        ("Acme faces a lawsuit filed by Norvik, which claims that a valve was copied.", SUIT),
        ("Norvik filed suit against Acme.", SUIT),
        ("The credit facility is undrawn.", DENIAL),
        ("Acme has not drawn and was in compliance with all covenants.", DENIAL + " " + COVENANTS),
        ("Acme thinks that it has enough cash.", DENIAL),
        ("Acme met every covenant of its credit facility.", COVENANTS),
        ("Acme's motion to dismiss succeeded.", RULING),
        ("Overtime pay rose because of shipyard demand.", DEMAND),
        ("Acme's controls were ineffective.", CONTROLS),
    ],
)
def test_a_faithful_summary_passes(claim, source):
    assert fault(claim, source) is None


@pytest.mark.parametrize(
    ("claim", "source", "cause"),
    [
        ("Gross margin expanded on pricing.", MARGIN, '"expanded" where'),
        ("Gross margin fell due to lower freight costs.", MARGIN, '"lower" where'),
        ("Gross margin fell even with a favorable product mix.", MARGIN, '"favorable" where'),
        ("Gross margin fell mainly because of price increases.", MARGIN, "what offset it"),
        ("Gross margin fell despite higher freight costs.", MARGIN, "what offset it"),
        ("Gross margin fell because of wage inflation.", MARGIN, "that reason"),
        ("Pumps revenue rose thanks to a new brass range.", PARTS, "for something else"),
        ("Backlog rose from a year ago.", BOTH_WAYS, '"rose" where'),
        ("Suppliers have raised prices and delayed deliveries.", TARIFFS, "as a fact"),
        ("Acme completed the sale of the foundry.", PLAN, 'Keep its "expect"'),
        ("Acme copied Norvik's valve design.", SUIT, 'Keep its "alleging"'),
        ("Acme filed a lawsuit against Norvik.", SUIT, "two parties"),
        ("Acme filed the lawsuit.", SUIT, 'subject of "filed"'),
        ("Suppliers delayed deliveries, and Acme faces lawsuits.", TARIFFS, "as a fact"),
        ("Gross margin improved on pricing.", MARGIN, '"improved" where'),
        ("Acme has drawn on its credit facility.", DENIAL, "the opposite"),
        ("Acme believes that its cash is insufficient.", DENIAL, '"insufficient" where'),
        ("Acme was not in compliance with its covenants.", COVENANTS, 'opposite of "We were in'),
        ("The court denied Acme's motion to dismiss.", RULING, '"denied" where'),
        ("Demand from shipyards was strong because of overtime pay.", DEMAND, "and the effect"),
        ("Acme's controls were effective.", CONTROLS, "the opposite"),
        ("Acme's controls prevented errors in inventory.", CONTROLS, "the opposite"),
    ],
)
def test_a_contradiction_is_named_with_what_to_do(claim, source, cause):
    assert cause in fault(claim, source)


REGIONS = (
    "Asia sales decreased due to lower pump sales. "
    "Europe sales increased due to higher sales of hoses, pumps and valves."
)
CHARGE = "Net income includes a one-time tax charge."
COSTS = (
    "Operating income rose due to higher valve revenue, partially offset by higher costs. "
    "The increase in costs was mainly due to freight, steel and wages, offset by lower rent."
)
SLOWER = "While we are not giving an outlook, we think that pump growth is slower."
OFFER = "We expect to modify our subscription model for ads."
PAUSE = "We paused hiring in anticipation of the merger with Norvik."
BOUGHT = "In March, we completed the purchase of Norvik."
BUYING = "We announced the purchase of Norvik. We expect it to be completed in March."
BONUS = "We will pay the founders a bonus, contingent on their staying with Norvik."
RESERVE = "The reserve for warranties may fall within 12 months."
BEGUN = "A restructuring plan cost us money in the year ended February 1, 2025."
MARKETS = "The increase in net revenue came from data centers. Other end markets had less demand."
RESERVED = "We have entered into and expect to continue to enter into capacity reservations."
ODDS = "It is more likely than not that we will prevail on appeal."
REMITTED = "If the cash were remitted, the tax would not be significant."


@pytest.mark.parametrize(
    ("claim", "source"),
    [
        ("Lower pump sales cut Asia sales, while higher pump sales helped Europe.", REGIONS),
        ("Excluding the one-time tax charge, net income would have been higher.", CHARGE),
        ("Without the one-time tax charge, net income would have been higher.", CHARGE),
        ("Operating income rose on valves, offset by costs for freight, steel and wages.", COSTS),
        ("Acme expects to modify its subscription for no ads model.", OFFER),
        ("Pump growth is slower.", SLOWER),
        ("Acme paused hiring before the merger.", PAUSE),
        ("The merger with Norvik came after Acme paused hiring.", PAUSE),
        ("Acme has closed its purchase of Norvik.", BOUGHT),
        ("The purchase of Norvik is pending.", BUYING),
        ("The purchase of Norvik should be completed in March.", BUYING),
        ("The founders get a bonus if they stay.", BONUS),
        ("Remitting the cash would bring little tax.", REMITTED),
        ("Acme began a restructuring plan.", BEGUN),
        ("Other end markets shrank.", MARKETS),
        ("Acme has entered into capacity reservations.", RESERVED),
        ("Acme thinks that it will likely prevail on appeal.", ODDS),
        ("Norvik's suit was filed in Ohio.", "A suit, Case No. 18-226, was filed in Ohio."),
        ("Acme received a plan to clean the site.", "Norvik sent us a plan to clean the site."),
    ],
)
def test_two_statements_a_supposition_or_an_event_in_other_words_passes(claim, source):
    assert fault(claim, source) is None


@pytest.mark.parametrize(
    ("claim", "source", "cause"),
    [
        ("Higher pump sales lifted Asia sales, while hoses helped Europe.", REGIONS, '"lower"'),
        ("Net income excludes a one-time tax charge.", CHARGE, '"excludes" where'),
        ("Operating income rose despite higher valve revenue.", COSTS, "what offset it"),
        ("Acme paused hiring after the merger.", PAUSE, "its order"),
        ("Acme resumed hiring after a pause.", PAUSE, '"resumed" where'),
        ("The purchase of Norvik is still pending.", BOUGHT, '"pending" where'),
        ("Acme finished the purchase of Norvik that it announced.", BUYING, '"finished" where'),
        ("Founders get a bonus whether or not they stay.", BONUS, "of a condition"),
        ("The warranty reserve is sure to fall next year.", RESERVE, "is certain"),
        ("Remitting the cash would bring significant tax.", REMITTED, "the opposite"),
    ],
)
def test_a_statement_or_an_event_that_is_changed_is_found(claim, source, cause):
    assert cause in fault(claim, source)
