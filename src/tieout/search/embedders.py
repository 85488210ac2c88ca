"""What turns text into vectors: a small model in this process, or the inference host."""

import threading
import time
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Protocol

from pydantic import BaseModel

from tieout.errors import TieoutError
from tieout.inference.providers.endpoint import Endpoint
from tieout.terminal import download_bars

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"

_WEIGHTS = "onnx/model_quantized.onnx"
_TOKENIZER = "tokenizer.json"
_MOST_TOKENS = 256
_SECONDS_BETWEEN_TRIES = 60


class Embedder(Protocol):
    @property
    def model(self) -> str:
        """Recorded with each vector. Only vectors of one model are ever compared."""
        ...

    def embed(self, texts: Sequence[str]) -> list[list[float]]:
        """One vector for each text. Raises a `TieoutError` when the model cannot be had."""
        ...


def has_local_runtime() -> bool:
    """onnxruntime is installed only where it has a wheel, since it has no source package."""
    return find_spec("onnxruntime") is not None


def why_none() -> str:
    if has_local_runtime():
        return "no embedding model is in use here."
    return (
        "onnxruntime is not installed, as it has no build for some Pythons and Macs. "
        "To search by meaning too, install it or set TIEOUT_EMBEDDINGS=host."
    )


class LocalEmbedder:
    """A mean-pooled ONNX model from Hugging Face or a folder, loaded when first used."""

    def __init__(self, model: str, cache: Path) -> None:
        self.model = model
        self._cache = cache
        self._lock = threading.Lock()
        self._encode: Callable[[str], list[float]] | None = None
        self._problem = ""
        self._next_try = 0.0

    def embed(self, texts: Sequence[str]) -> list[list[float]]:
        # One at a time: quantization is scaled to the batch, which would make a text's vector
        # depend on its neighbours, and on a CPU a batch is no faster.
        return list(map(self._loaded(), texts))

    def _loaded(self) -> Callable[[str], list[float]]:
        with self._lock:
            if self._encode is None and time.monotonic() >= self._next_try:
                try:
                    self._encode = _encoder(self._file(_WEIGHTS), self._file(_TOKENIZER))
                except Exception as error:  # noqa: BLE001 - the libraries' errors share no base
                    self._problem = str(error).partition("\n")[0]
                    self._next_try = time.monotonic() + _SECONDS_BETWEEN_TRIES
            if self._encode is None:
                raise TieoutError(
                    f"The embedding model {self.model} could not be loaded. Check the network, "
                    f"or set TIEOUT_EMBEDDING_MODEL to a folder with {_WEIGHTS} and {_TOKENIZER}. "
                    f"{self._problem}"
                )
            return self._encode

    def _file(self, name: str) -> str:
        if (folder := Path(self.model).expanduser()).is_dir():
            return str(folder / name)
        from huggingface_hub import hf_hub_download, try_to_load_from_cache

        cached = try_to_load_from_cache(self.model, name, self._cache)
        if isinstance(cached, str):
            return cached
        with download_bars():
            return hf_hub_download(self.model, name, cache_dir=self._cache)


def _encoder(weights: str, vocabulary: str) -> Callable[[str], list[float]]:
    import onnxruntime
    from tokenizers import Tokenizer, Truncation

    tokenizer = Tokenizer.from_file(vocabulary).compile()
    truncation = Truncation(max_length=_MOST_TOKENS)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # background work; more workers use more cores
    session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
    names = [given.name for given in session.get_inputs()]

    def encode(text: str) -> list[float]:
        tokens = tokenizer.encode(text, padding=None, truncation=truncation)
        inputs = {
            "input_ids": tokens.ids,
            "attention_mask": tokens.attention_mask,
            "token_type_ids": tokens.type_ids,
        }
        states = session.run(None, {name: [inputs[name]] for name in names})[0]
        vector: list[float] = states[0].mean(axis=0).tolist()
        return vector

    return encode


class _Embedding(BaseModel):
    index: int
    embedding: list[float]


class _Embeddings(BaseModel):
    data: list[_Embedding]


class HostEmbedder:
    """The OpenAI-style route, which Ollama, LM Studio, llama.cpp and vLLM all serve."""

    def __init__(self, model: str, endpoint: Callable[[], Endpoint]) -> None:
        self.model = model
        self._endpoint = endpoint

    def embed(self, texts: Sequence[str]) -> list[list[float]]:
        request = {"model": self.model, "input": list(texts)}
        endpoint = self._endpoint()
        reply = endpoint.post("/v1/embeddings", request, _Embeddings)
        vectors = [made.embedding for made in sorted(reply.data, key=lambda made: made.index)]
        if len(vectors) != len(texts) or not all(map(any, vectors)):
            raise TieoutError(
                f"The model host {endpoint.url} did not give a vector for each text. "
                f"Check that {self.model} is an embedding model."
            )
        return vectors
