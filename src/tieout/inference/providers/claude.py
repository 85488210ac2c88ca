"""The Anthropic API, through its SDK."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

import httpx2

from tieout.errors import BusyError, TieoutError
from tieout.inference.models import ANTHROPIC
from tieout.inference.providers import Completion, Request, deadline
from tieout.inference.providers.refusals import ContextError, error_for
from tieout.waits import waiting_for

if TYPE_CHECKING:
    import anthropic

THINKING_HEADROOM = 4_096
"""Added to `max_tokens`: some models think by default, and cannot be told not to."""

_WHOLE_ANSWERS = ("end_turn", "stop_sequence")
_REFUSED_KEYWORDS = {"minItems", "maxItems", "minLength", "maxLength", "minimum", "maximum"}


class Claude:
    name = ANTHROPIC

    def __init__(self, api_key: str, base_url: str | None = None) -> None:
        self._api_key = api_key
        self._base_url = base_url

    @cached_property
    def _client(self) -> "anthropic.Anthropic":
        import anthropic

        # The SDK would sleep through a rate limit while it holds a job. The queue waits instead.
        return anthropic.Anthropic(
            api_key=self._api_key,
            base_url=self._base_url,
            max_retries=0,
            timeout=httpx2.Timeout(deadline.REPLY_SECONDS, connect=5),
            http_client=anthropic.DefaultHttpxClient(event_hooks=deadline.hooks()),
        )

    def complete(self, request: Request) -> Completion:
        import anthropic

        try:
            with waiting_for("Anthropic to answer"):
                message = self._ask(request)
        except anthropic.APIStatusError as error:
            retry_after = error.response.headers.get("retry-after", "")
            raise error_for(
                "Anthropic", error.status_code, _words(error.body), retry_after
            ) from error
        except (anthropic.APIConnectionError, httpx2.RequestError) as error:
            if any(isinstance(each, httpx2.ReadTimeout) for each in (error, error.__cause__)):
                raise TieoutError("Anthropic did not finish its reply in time.") from error
            raise BusyError(f"Cannot reach Anthropic: {error}") from error
        if message.stop_reason == "model_context_window_exceeded":
            raise ContextError(f"The answer did not fit the window of {request.model}.")
        return Completion(
            "".join(block.text for block in message.content if block.type == "text"),
            message.usage.input_tokens,
            message.usage.output_tokens,
            "" if message.stop_reason in _WHOLE_ANSWERS else str(message.stop_reason),
            message.model,
        )

    def _ask(self, request: Request) -> "anthropic.types.Message":
        options: dict[str, Any] = {}
        if request.prompt.schema:
            schema = _without_bounds(request.prompt.schema)
            options["output_config"] = {"format": {"type": "json_schema", "schema": schema}}
        # No temperature: newer models refuse one. Streamed: the SDK refuses long plain calls.
        with self._client.messages.stream(
            model=request.model.lower(),
            max_tokens=request.max_tokens + THINKING_HEADROOM,
            system=request.prompt.system,
            messages=[{"role": "user", "content": request.prompt.user}],
            **options,
        ) as stream:
            if "message_stop" not in {event.type for event in stream}:
                raise BusyError("Anthropic's reply broke off before its end.")
            return stream.get_final_message()


def _words(body: object) -> str:
    match body:
        case {"error": {"type": kind, "message": message}}:
            return f"{message} ({kind})."
        case _:
            return str(body)


def _without_bounds(schema: Any) -> Any:
    if not isinstance(schema, dict):
        return schema
    return {key: _without_bounds(v) for key, v in schema.items() if key not in _REFUSED_KEYWORDS}
