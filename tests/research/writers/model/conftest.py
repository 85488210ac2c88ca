from contextlib import closing

import pytest

from tests.support import model_servers as servers
from tieout.inference import hosts, prompts, stages
from tieout.inference.client import Inference
from tieout.research.writers.model import ModelWriter


@pytest.fixture
def server():
    with servers.llama_cpp() as running:
        yield running


@pytest.fixture
def inference(db, server):
    with closing(hosts.connect(server.url)) as host:
        yield Inference(db, stages.load(), prompts.load(), host, full_host_pause=0)


@pytest.fixture
def write(inference):
    return ModelWriter(inference).write
