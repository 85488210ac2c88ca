"""What a server means when it says no. The words decide; the status alone cannot."""

import re

from tieout.errors import BusyError, ConfigError, PermanentError, TieoutError
from tieout.logs import redact
from tieout.text.printable import printable_line


def _any_of(*phrases: str) -> re.Pattern[str]:
    return re.compile("|".join(phrases), re.IGNORECASE)


# llama.cpp and LM Studio also say this when parallel requests have filled their shared cache.
_TOO_LONG_OR_FULL = _any_of("context size has been exceeded")
_TOO_LONG = _any_of(
    "is greater than the context length",  # LM Studio
    r"trying to keep the first \d+ tokens",  # LM Studio 0.3
    "exceed_context_size_error|exceeds the available context size",  # llama.cpp
    "maximum context length|context_length_exceeded",  # vLLM, OpenAI, Ollama on MLX
    "cannot be greater than max_model_len|longer than the maximum model length",  # vLLM
    "prompt is longer than the context length|exceeds the context length",  # Ollama
    "prompt is too long|exceed context limit",  # Anthropic
)
_STATED_WINDOW = re.compile(
    r"(?:n_ctx|context length (?:is|of only)|available context size|max_model_len)\D{1,20}(\d{3,})"
)
_NOT_READY = _any_of("overloaded_error", "rate_limit_error", "model (is )?unloaded")
_NO_MEMORY = _any_of("insufficient system resources", "not enough resources to (load|run)")
# Anthropic says this with status 400, as if the request were at fault.
_NO_CREDIT = _any_of("credit balance is too low")
_BUSY_STATUSES = (429, 502, 503, 529)
_NEXT_STEPS = {
    401: "Check its API key.",
    402: "Check the account's credit.",
    403: "Check its API key.",
    404: "Check its address and the model's name.",
}
_LONGEST_QUOTE = 400


class ContextError(PermanentError):
    """The server says that the request does not fit its window."""

    def __init__(self, message: str, *, may_be_full: bool = False) -> None:
        super().__init__(message)
        self.may_be_full = may_be_full
        stated = _STATED_WINDOW.search(message)
        self.window = int(stated[1]) if stated else None


class NoMemoryError(TieoutError):
    """The server will not load the model with the window that was asked for."""


class SmallerWindowError(TieoutError):
    """The server now offers a smaller window than the request was sized for."""


def error_for(server: str, status: int, body: str, retry_after: str = "") -> TieoutError:
    quoted = printable_line(redact(body))[:_LONGEST_QUOTE]
    message = f"{server} answered {status}: {quoted}"
    if _TOO_LONG_OR_FULL.search(body):
        return ContextError(message, may_be_full=True)
    if _TOO_LONG.search(body):
        return ContextError(message)
    if _NO_MEMORY.search(body):
        return NoMemoryError(message)
    if _NO_CREDIT.search(body):
        return ConfigError(f"{message} {_NEXT_STEPS[402]}")
    if status in _BUSY_STATUSES or _NOT_READY.search(body):
        return BusyError(message, float(retry_after) if retry_after.isdecimal() else None)
    if status in _NEXT_STEPS:
        return ConfigError(f"{message} {_NEXT_STEPS[status]}")
    if 400 <= status < 500 and status != 408:
        return PermanentError(message)
    return TieoutError(message)
