import json

import pytest

from tieout.research.writers.model.replies import proposals


def reply(*texts):
    return json.dumps({"claims": [{"text": text, "passages": [1]} for text in texts]})


def test_noise_in_the_schemas_shape_is_no_answer_and_so_is_not_kept():
    with pytest.raises(ValueError, match="none of its claims is a sentence"):
        proposals(reply("!!!!!!!!", "the the the the"))


def test_one_sentence_or_none_at_all_is_an_answer():
    assert len(proposals(reply("!!!!!!!!", "Sales rose."))) == 2
    assert proposals(reply()) == proposals(reply("Not disclosed.")) == []
