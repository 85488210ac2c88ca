import json
from contextlib import closing

import pytest

from tests.support import model_servers as servers
from tieout.errors import ConfigError
from tieout.inference import hosts
from tieout.inference.providers.ollama import Ollama
from tieout.runtime.embedded.model_files import fetch

STARTED = [{"status": "pulling manifest"}, {"status": "pulling 5ee4", "total": 9, "completed": 4}]


class Registry(servers.Ollama):
    def other(self, path, body):
        found = self.has(body["model"])
        last = {"status": "success"} if found else {"error": "pull: file does not exist"}
        return servers.Refusal(200, "".join(f"{json.dumps(step)}\n" for step in [*STARTED, last]))


def test_a_pull_that_fails_after_its_200_says_what_names_work(tmp_path):
    with Registry(models=["qwen2.5:3b"]) as server, closing(hosts.endpoint(server.url)) as at:
        fetch("qwen2.5:3b", Ollama(at), None, tmp_path)
        with pytest.raises(ConfigError, match=r"qwen9\. Check .* file does not exist"):
            fetch("qwen9", Ollama(at), None, tmp_path)

    assert server.requests[0] == ("/api/pull", {"model": "qwen2.5:3b"})
