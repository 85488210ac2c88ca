import pytest

from tests.support.changes import compared, reported, statuses
from tests.support.corpus import needs_corpus, real_document

pytestmark = [needs_corpus, pytest.mark.slow]


def between(old, new):
    return compared(real_document(old), real_document(new))


def test_apples_fine_is_news_and_its_obligations_are_matched():
    comparison = between("aapl-20240928.htm", "aapl-20250927.htm")

    assert statuses(comparison)["Digital Markets Act Investigations"] == "expanded"
    assert any("€500 million" in change.passage.text for change in comparison.changes[:10])
    (old,) = [old for _, old, new in reported(comparison) if new and "$56.2 billion" in new]
    assert "$53.0 billion" in old


def test_facebook_becoming_meta_is_house_style_and_the_metaverse_a_new_risk():
    comparison = between("fb-20201231.htm", "fb-20211231.htm")

    assert ("Facebook", "Meta") in [(swap.old, swap.new) for swap in comparison.swaps]
    assert any("metaverse" in t.title and t.status == "new" for t in comparison.topics[:3])


def test_bristol_myers_restatement_is_flagged_and_leads():
    comparison = between("a2074555z10-k405.htm", "a2105268z10-ka.htm")

    assert [flag.kind for flag in comparison.flags] == ["material weakness", "restatement"]
    assert "includes restated consolidated financial" in comparison.amendment_reason.text
    assert "states a restatement" in comparison.changes[0].reasons


def test_apples_part_iii_amendment_removes_nothing():
    comparison = between("0001047469-97-006960.txt", "0001047469-98-001822.txt")

    assert reported(comparison) == []
    assert comparison.amendment_reason.text.startswith("Part III is replaced")


def test_apples_one_item_amendment_is_compared_in_that_item():
    comparison = between("0001193125-09-085781.txt", "0001193125-09-087629.txt")

    assert [item.item for item in comparison.items] == ["II-4"]
    assert any("was approved" in change.passage.text for change in comparison.changes[:3])
