from contextlib import closing

import pytest

from tests.support.edgar import THROTTLED
from tieout.edgar.errors import ThrottledError
from tieout.jobs import control
from tieout.market.loading.tasks import RefreshFiler
from tieout.pipeline import flow
from tieout.runtime.settings.edgar import edgar_of
from tieout.runtime.settings.general import Settings


def test_throttling_pauses_every_type_of_job_that_asks_edgar(db, edgar):
    edgar.refusal = THROTTLED
    settings = Settings.model_construct(
        edgar_identity="Test tests@example.com", edgar_url=edgar.url
    )

    with closing(edgar_of(settings, db)) as client, pytest.raises(ThrottledError):
        client.tickers()

    paused = {pause.type for pause in db.run(control.pauses)}
    assert paused == {*flow.INGESTING.types, *flow.BACKGROUND.types, RefreshFiler.type}
