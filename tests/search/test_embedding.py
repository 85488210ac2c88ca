import json
import sys
from urllib.parse import urlsplit

import pytest

from tests.support.documents import document, item
from tests.support.model_servers import ModelServer
from tests.support.search import Topics, embed_all, indexed
from tests.support.site import free_port
from tests.support.stored import ACME
from tieout.errors import ConfigError, TieoutError
from tieout.filings import parses
from tieout.filings import store as filings
from tieout.inference import hosts
from tieout.parsing import parse
from tieout.runtime.settings import search as runtime
from tieout.runtime.settings.general import Settings
from tieout.search import store, tasks
from tieout.search.embedders import HostEmbedder
from tieout.search.models import Filters
from tieout.search.searcher import Searcher

STORM = item("1A", "Risk Factors", "A hurricane could close our plant in Tampa for months.")
WAGES = item("7", "Management's Discussion and Analysis", "Salaries rose at every site.")


class EmbeddingHost(ModelServer):
    """Answers out of order, as `index` allows."""

    def other(self, path, body):
        if path != "/v1/embeddings":
            return None
        vectors = enumerate(Topics().embed(body["input"]))
        return {"data": [{"index": n, "embedding": vector} for n, vector in vectors][::-1]}


def test_a_passage_that_an_earlier_filing_had_is_not_embedded_again(db):
    embedder = Topics()
    db.run(indexed, STORM, year=2023)
    embed_all(db, embedder)
    embedder.embedded.clear()
    db.run(indexed, STORM, WAGES, year=2024)

    assert embed_all(db, embedder) == [{"embedded": 1, "model": "topics"}]
    assert "Salaries" in embedder.embedded[0]
    assert embed_all(db, embedder) == []


def test_with_embeddings_off_an_indexed_filing_needs_no_job(db):
    db.run(indexed, STORM)

    assert db.run(tasks.due, ACME.cik, None) == []


def test_each_model_has_its_own_vectors(db, conn):
    db.run(indexed, STORM)
    (first,), (second,) = embed_all(db, Topics("first")), embed_all(db, Topics("second"))

    stored = conn.execute("SELECT model, count(*) FROM embeddings GROUP BY 1 ORDER BY 1").fetchall()
    assert stored == [("first", first["embedded"]), ("second", first["embedded"])]
    assert second["embedded"] == first["embedded"] > 0


def test_a_job_that_is_cut_short_keeps_the_batches_that_it_made(db):
    class Failing(Topics):
        def embed(self, texts):
            if self.embedded:
                raise TieoutError("The host went away.")
            return super().embed(texts)

    sites = (f"Site {number} makes pumps and valves for the region. " * 6 for number in range(90))
    db.run(indexed, item("2", "Properties", *sites))
    failing, working = Failing(), Topics()
    with pytest.raises(TieoutError):
        embed_all(db, failing)

    embed_all(db, working)

    assert failing.embedded
    assert working.embedded
    assert not set(failing.embedded) & set(working.embedded)


def test_a_filing_that_is_parsed_again_is_indexed_again(db):
    filing = db.run(indexed, STORM)
    embed_all(db, Topics())
    parse_id = db.run(parses.save, parse(document("10-K", WAGES)))
    db.run(filings.mark_stored, filing.cik, filing.accession, parse_id)

    embed_all(db, Topics())

    search = Searcher(db, Topics()).search
    assert search("Tampa hurricane", Filters()).hits == ()
    assert [hit.parse_id for hit in search("paycheck", Filters()).hits] == [parse_id]


def test_a_worker_with_another_model_refuses_the_job(db):
    db.run(indexed, STORM)
    (task,) = db.run(tasks.due, ACME.cik, "topics")

    with pytest.raises(ConfigError, match="the same TIEOUT_EMBEDDINGS"):
        tasks.embed_filing(task, db, Topics("another"))
    assert db.run(store.unfinished, ACME.cik, "topics")


def test_a_host_is_found_on_its_port_and_its_vectors_are_put_in_the_order_of_the_texts():
    texts = ["storm", "wages", "copper"]
    with EmbeddingHost() as host:
        found = hosts.connect("127.0.0.1", ports=[free_port(), urlsplit(host.url).port])
        assert HostEmbedder("topics", found.endpoint).embed(texts) == Topics().embed(texts)


def test_a_host_that_gives_too_few_vectors_is_named():
    with EmbeddingHost() as host:
        host.other = lambda *_: {"data": [{"index": 0, "embedding": [1.0]}]}
        with pytest.raises(TieoutError, match="Check that chat is an embedding model"):
            HostEmbedder("chat", hosts.connect(host.url).endpoint).embed(["one", "two"])


def test_the_site_never_asks_the_host_for_a_vector(db, monkeypatch):
    db.run(indexed, STORM)
    embed_all(db, Topics())
    with EmbeddingHost() as host:
        monkeypatch.setenv("TIEOUT_EMBEDDINGS", "host")
        monkeypatch.setenv("TIEOUT_EMBEDDING_MODEL", "topics")
        monkeypatch.setenv("OPENAI_API_HOST", host.url)
        results = runtime.site_searcher(Settings(), db).search("hurricane", Filters())

    assert host.requests == []
    assert results.hits
    assert "keyword alone" in results.notice


def first_hit(tieout, edgar, query, env):
    """Ingests a filing, lets a worker embed it, and searches."""
    edgar.register(1234, "Example Corp", "EXM")
    edgar.file(1234, "10-K", "2025-02-15", "2024-12-31", document("10-K", STORM, WAGES))
    assert tieout("ingest", "EXM", **edgar.env, **env).returncode == 0
    assert tieout("worker", "--until-idle", "--type", "embed_filing", **env).returncode == 0
    found = json.loads(tieout("search", query, "--json", **env).stdout)
    assert found["notice"] == ""
    return found["hits"][0]


@pytest.mark.slow
def test_vectors_come_from_the_inference_host(tieout, edgar, store_url):
    with EmbeddingHost(api_key="a-trial-key") as host:
        env = {
            "TIEOUT_DATABASE_URL": store_url,
            "TIEOUT_EMBEDDINGS": "host",
            "TIEOUT_EMBEDDING_MODEL": "topics",
            "OPENAI_API_HOST": host.url,
            "OPENAI_API_KEY": "a-trial-key",
        }
        assert first_hit(tieout, edgar, "paycheck", env)["item"] == "7"


@pytest.mark.slow
def test_the_default_model_finds_a_passage_by_its_meaning(tieout, edgar, store_url):
    env = {"TIEOUT_DATABASE_URL": store_url, "TIEOUT_EMBEDDINGS": "local"}

    hit = first_hit(tieout, edgar, "Can a storm in Florida shut them down?", env)

    assert hit["item"] == "1A"


def test_without_onnxruntime_search_is_by_keyword_and_says_why(db, home, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    monkeypatch.setenv("TIEOUT_EMBEDDINGS", "local")
    db.run(indexed, STORM)

    results = runtime.site_searcher(Settings(home=home), db).search("hurricane", Filters())

    assert len(results.hits) == 1
    assert results.notice.startswith("Searched by keyword alone: onnxruntime is not installed")
    with runtime.embedder(Settings(home=home)) as embedder:
        assert embedder is None
