"""The settings of search, turned into its embedder."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Literal

from pydantic import Field

from tieout.db import Database
from tieout.errors import ConfigError
from tieout.runtime.settings.general import Environment, Settings, read
from tieout.runtime.settings.inference import InferenceSettings, pinned_host
from tieout.search.embedders import (
    DEFAULT_MODEL,
    Embedder,
    HostEmbedder,
    LocalEmbedder,
    has_local_runtime,
)
from tieout.search.searcher import Searcher


class SearchSettings(Environment):
    embeddings: Literal["local", "host", "off"] = Field("local", alias="TIEOUT_EMBEDDINGS")
    """Where vectors are made: in the worker, by OPENAI_API_HOST, or nowhere (keywords only)."""
    embedding_model: str = Field(DEFAULT_MODEL, alias="TIEOUT_EMBEDDING_MODEL")
    """For `local`, a Hugging Face repository or a folder; for `host`, the host's name for it."""


@contextmanager
def embedder(settings: Settings) -> Iterator[Embedder | None]:
    """Nothing is loaded, fetched or asked until it is used."""
    search = read(SearchSettings)
    if search.embeddings == "host":
        yield from _on_host(search.embedding_model, read(InferenceSettings))
    else:
        yield _local(settings, search)


def site_searcher(settings: Settings, db: Database) -> Searcher:
    """The site holds no model host's address or key, so its only embedder is the local one."""
    return Searcher(db, _local(settings, read(SearchSettings)))


def _local(settings: Settings, search: SearchSettings) -> Embedder | None:
    if search.embeddings != "local" or not has_local_runtime():
        return None
    return LocalEmbedder(search.embedding_model, settings.cache / "embeddings")


def _on_host(model: str, inference: InferenceSettings) -> Iterator[Embedder | None]:
    if model == DEFAULT_MODEL:
        raise ConfigError(
            "TIEOUT_EMBEDDINGS is host, so set TIEOUT_EMBEDDING_MODEL to an embedding model "
            "that the host serves, such as nomic-embed-text."
        )
    host = pinned_host(inference)
    if host is None:
        yield None  # a process that is given no host searches by keyword
        return
    with closing(host):
        yield HostEmbedder(model, host.endpoint)
