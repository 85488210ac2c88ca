"""One module for each kind of server, all behind the same small interface."""

from dataclasses import dataclass
from typing import Protocol

from tieout.inference.models import Prompt


@dataclass(frozen=True)
class Request:
    model: str
    prompt: Prompt
    max_tokens: int
    temperature: float
    context: int = 0
    """The window to load the model with, on a host that lets us choose."""

    @property
    def messages(self) -> list[dict[str, str]]:
        return [
            {"role": "system", "content": self.prompt.system},
            {"role": "user", "content": self.prompt.user},
        ]


@dataclass(frozen=True)
class Completion:
    text: str
    prompt_tokens: int
    output_tokens: int
    stopped_early: str = ""
    """The server's reason, when the model did not finish its answer."""
    model: str = ""
    """The model that answered, when the server says."""


class Provider(Protocol):
    @property
    def name(self) -> str: ...

    def complete(self, request: Request) -> Completion:
        """Raises what `refusals.error_for` makes of the server's refusal."""
        ...


@dataclass(frozen=True)
class Offer:
    """What a local server says about one model."""

    has_model: bool
    window: int | None
    name: str = ""
    """The server's own name for the model, when it has another."""


class Server(Provider, Protocol):
    """A provider on the user's own machines."""

    def offer(self, model: str) -> Offer: ...

    def unload(self, model: str) -> None: ...
