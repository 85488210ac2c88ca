import json
from dataclasses import replace

import pytest

from tests.support import model_servers as servers
from tests.support.advisory import ON, ON_VARIABLES, feed, note_worker, signal
from tests.support.ledger import eventually
from tieout.advisory import service, sessions, store
from tieout.advisory.models import DISCLAIMER
from tieout.errors import ConfigError
from tieout.jobs import fleet
from tieout.runtime.processes.foreground_note import wait_for_note
from tieout.runtime.settings.general import Settings

OFF = replace(ON, enabled=False)


def test_while_the_service_is_off_the_refusal_says_how_to_turn_it_on(tieout, store_url):
    run = tieout("note", "ACME", TIEOUT_DATABASE_URL=store_url)

    assert (run.returncode, run.stdout) == (1, "")
    assert "Set LLM_ENABLED=true and LLM_WORKER_ENABLED=true" in run.stderr


@pytest.mark.slow
def test_in_manual_mode_and_beside_a_parked_worker_it_writes_the_note_itself(
    tieout, store_url, db, conn
):
    feed(db, signal(), base=OFF)
    variables = ON_VARIABLES | {"LLM_TRIGGER_MODE": "manual", "TIEOUT_DATABASE_URL": store_url}

    with note_worker(db, OFF):
        eventually(lambda: fleet.live_workers(conn))
        run = tieout("note", "acme", "--json", **variables)

    note = json.loads(run.stdout)
    assert (note["signal"]["score"], note["provider"]) == (0.9, "mock")
    assert note["content"].endswith(DISCLAIMER)
    assert "dropped" not in note["byline"]
    assert [session.exit_reason for session in sessions.latest(conn)] == ["shutdown"]


def test_a_model_that_is_missing_is_one_message(db, home, monkeypatch):
    with servers.ollama(models=["another"]) as ollama:
        for name, value in ON_VARIABLES.items():
            monkeypatch.setenv(name, value)
        monkeypatch.setenv("LLM_PROVIDER", "ollama")
        monkeypatch.setenv("LLM_OLLAMA_BASE_URL", ollama.url)

        with pytest.raises(ConfigError, match="has no model qwen2"):
            wait_for_note(Settings(home=home), db, db.run(service.request_now, ON, "ACME").id)


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_a_real_model_on_the_embedded_ollama_writes_a_note(tieout, store_url, db):
    model = "HuggingFaceTB/SmolLM2-135M-Instruct"
    feed(db, signal(), base=OFF)
    variables = ON_VARIABLES | {"LLM_PROVIDER": "ollama", "LLM_MODEL_ID": model}

    run = tieout("note", "ACME", TIEOUT_DATABASE_URL=store_url, **variables)

    assert run.returncode == 0, run.stderr
    note = db.run(store.latest_note, "ACME")
    assert (note.provider, note.model_id) == ("ollama", model)
    assert "claims" in json.loads(note.reply)
    assert run.stdout.startswith("ACME signal at")
    assert len(note.content.split()) < 150
