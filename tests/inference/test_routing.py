from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tieout.inference import stages
from tieout.inference.routing import CallSize, cost

OVERFLOW = stages.load().overflow


def test_cost_is_prompt_and_answer_with_a_margin():
    assert cost(30_000, 8192, OVERFLOW) == 20_921


@pytest.mark.parametrize(
    ("characters", "window", "context"),
    [(3_000, None, 8_192), (30_000, None, 16_384), (30_000, 15_000, 15_000), (2e5, None, 131_072)],
)
def test_the_window_grows_in_coarse_steps(characters, window, context):
    assert CallSize(OVERFLOW, 0, window, characters, 2048).context == context


@given(
    threshold=st.integers(4_000, 200_000),
    window=st.none() | st.integers(4_000, 300_000),
    characters=st.integers(0, 900_000),
)
def test_what_stays_local_is_given_a_window_that_holds_it(threshold, window, characters):
    fit = CallSize(OVERFLOW, threshold, window, characters, max_tokens=1_000)
    shortened = replace(fit, characters=fit.room)

    assert shortened.is_tried_locally
    assert shortened.cost <= shortened.context <= (window or shortened.context)
    assert fit.is_tried_locally or fit.room < characters
