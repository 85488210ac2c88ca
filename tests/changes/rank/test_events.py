import pytest

from tests.support.changes import BUSINESS, SUPPLY, annual, discussion, risks
from tests.support.documents import document, item
from tieout.changes import flags
from tieout.parsing import parse

STATED = {
    "material weakness": [
        "Management identified a material weakness in our controls over inventory.",
        "Our internal control over financial reporting was not effective at year end.",
        "The material weakness has not yet been remediated.",
    ],
    "going-concern doubt": [
        "These losses raise substantial doubt about our ability to continue as a going concern.",
        "We have no revenue, which raises substantial doubt about us as a going concern.",
    ],
    "restatement": [
        "We have restated our financial statements for 2023 to correct an error in revenue.",
        "The financial statements for 2023 should no longer be relied upon.",
    ],
    "change of auditor": [
        "On May 2, 2024, we dismissed Smith LLP as our independent registered accounting firm.",
    ],
}


def flagged(content):
    return [(flag.kind, flag.passage.text) for flag in flags(parse(content))]


@pytest.mark.parametrize(("kind", "text"), [(k, text) for k in STATED for text in STATED[k]])
def test_an_event_is_flagged_with_its_sentence(kind, text):
    assert flagged(annual(2024, BUSINESS, discussion(f"Sales rose. {text}"))) == [(kind, text)]


@pytest.mark.parametrize(
    "text",
    [
        "Management has not identified any material weakness in our controls.",
        "If we have a material weakness, investors may lose confidence in us.",
        "We may discover that we have a material weakness in the future.",
        "A material weakness is a deficiency, or a combination of deficiencies, in control.",
        "The material weakness that was identified in 2022 has been remediated.",
        "There is no substantial doubt about our ability to continue as a going concern.",
        "Further losses could raise substantial doubt about our continuing as a going concern.",
        "Our plans alleviate the substantial doubt about our continuing as a going concern.",
        "We could be required to restate our financial statements.",
        "Previously reported share counts have been restated for the stock split.",
        "We amended and restated our credit agreement and our bylaws.",
        "We have not dismissed Smith LLP as our independent registered accounting firm.",
    ],
)
def test_a_denial_a_hypothetical_or_a_look_alike_is_not_flagged(text):
    assert flagged(annual(2024, BUSINESS, discussion(text))) == []


def test_a_risk_factor_that_recalls_an_old_weakness_is_not_flagged():
    recalled = "In 2021, we identified a material weakness in our controls over inventory."

    assert flagged(annual(2024, BUSINESS, risks(*SUPPLY, recalled))) == []


@pytest.mark.parametrize(
    ("number", "title", "kind"),
    [
        ("4.01", "Changes in Registrant's Certifying Accountant", "change of auditor"),
        ("4.02", "Non-Reliance on Previously Issued Financial Statements", "restatement"),
    ],
)
def test_an_8k_item_is_flagged_however_it_is_worded(number, title, kind):
    text = "On May 2, 2024, the audit committee reached the decision described below."

    assert flagged(document("8-K", item(number, title, text))) == [(kind, text)]
