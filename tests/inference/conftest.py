from contextlib import ExitStack, closing
from dataclasses import replace

import pytest

from tieout.runtime.settings.inference import InferenceSettings, build, pinned_host


@pytest.fixture
def inference_on(db, tmp_path):
    """Builds the layer from its settings, for a local server and perhaps Anthropic."""
    with ExitStack() as stack:

        def make(local=None, outside=None, model=None, stages=None, **settings):
            if stages:
                settings["stages_file"] = tmp_path / "stages.yaml"
                settings["stages_file"].write_text(stages)
            if outside:
                settings.setdefault("overflow", "anthropic")
                settings |= {"anthropic_key": "a-key-for-tests", "anthropic_url": outside.url}
            configured = InferenceSettings(openai_host=getattr(local, "url", local), **settings)
            host = local and stack.enter_context(closing(pinned_host(configured)))
            return replace(build(db, configured, host, model), full_host_pause=0)

        yield make
