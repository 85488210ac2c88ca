"""Answers a stage's prompt: from the cache, on the local host, or on Anthropic."""

import hashlib
import json
import time
import uuid
from dataclasses import asdict, dataclass, replace

from tieout.db import Database
from tieout.errors import ConfigError, TieoutError
from tieout.inference import routing, store
from tieout.inference.completions import Accept, answer_in
from tieout.inference.hosts import Host
from tieout.inference.models import (
    Call,
    Ending,
    Prompt,
    Reply,
    TooLongError,
    UnfinishedReplyError,
    UnusableReplyError,
)
from tieout.inference.prompts import Prompts
from tieout.inference.providers import Completion, Provider, Request
from tieout.inference.providers.claude import THINKING_HEADROOM
from tieout.inference.providers.mock import Mock
from tieout.inference.providers.refusals import ContextError, SmallerWindowError
from tieout.inference.stages import StageConfig, Stages, is_claude, needs_host
from tieout.logs import log, redact

DEFAULT_THRESHOLD = 55_000


@dataclass(frozen=True)
class _Order:
    name: str
    stage: StageConfig
    prompt: Prompt
    cik: int | None
    accept: Accept | None
    growth: int = 1
    """How many times the usual room the answer is given."""

    @property
    def key(self) -> str:
        """Says nothing of the route, so that a rerouted answer is found again."""
        inputs = [self.name, self.stage.model_dump(), asdict(self.prompt)]
        return hashlib.sha256(json.dumps(inputs, sort_keys=True).encode()).hexdigest()

    def request(self, model: str) -> Request:
        max_tokens = self.stage.max_tokens * self.growth
        return Request(model, self.prompt, max_tokens, self.stage.temperature)


class _OverflowError(TieoutError):
    """The overflow model was asked, and gave no answer."""


@dataclass(frozen=True)
class Inference:
    """Safe to share between threads. Each call is committed on its own, whatever its job does."""

    db: Database
    stages: Stages
    prompts: Prompts
    host: Host | None = None
    anthropic: Provider | None = None
    threshold: int = DEFAULT_THRESHOLD
    full_host_pause: float = 2.0
    """Seconds before a host that may only be full is asked again."""
    overflows: bool = False
    """Whether a call that is too long for the host may go to Anthropic. A key is not consent."""

    def complete(
        self, stage: str, prompt: Prompt, *, cik: int | None = None, accept: Accept | None = None
    ) -> Reply:
        """Raises TooLongError for a prompt that must be split, and UnusableReplyError."""
        order = _Order(stage, self.stages[stage], prompt, cik, accept)
        if earlier := self.db.run(store.answered, order.key):
            return replace(_reply(earlier, prompt), is_cached=True)
        try:
            return self._route(order)
        except UnfinishedReplyError:
            return self._route(replace(order, growth=2))
        except UnusableReplyError:
            # More room mends no junk, and could make a prompt that fits be split or sent out.
            return self._route(order)

    def check(self, stage: str) -> None:
        """Raise a ConfigError if nothing here can serve the stage."""
        model = self.stages[stage].model
        if is_claude(model) and self.anthropic is None:
            raise ConfigError(f"The stage {stage} uses {model}. Set ANTHROPIC_API_KEY.")
        if needs_host(model) and self.host is None:
            raise ConfigError(f"The stage {stage} uses {model}. Set OPENAI_API_HOST.")

    def _route(self, order: _Order) -> Reply:
        self.check(order.name)
        model = order.stage.model
        try:
            if self.host and needs_host(model):
                return self._local_first(order, self.host)
            provider = self.anthropic if self.anthropic and is_claude(model) else Mock()
            return self._ask(order, provider, order.request(model))
        except ContextError as refusal:
            raise TooLongError(str(refusal), room=order.prompt.characters // 2) from refusal
        except SmallerWindowError:
            return self._route(order)
        except _OverflowError as failure:
            return self._stay_local(order, str(failure))

    def _stay_local(self, order: _Order, notice: str) -> Reply:
        log.warning("overflow failed", stage=order.name, error=notice)
        try:
            return replace(replace(self, overflows=False)._route(order), notice=notice)
        except TooLongError as error:
            error.notice = notice
            raise

    def _local_first(self, order: _Order, host: Host) -> Reply:
        server = host.server_for(order.stage.model)
        window = server.offer(order.stage.model).window
        size = self._size(order, window, sized_for=window)
        if size.is_tried_locally:
            try:
                return self._ask_locally(order, server, size)
            except ContextError as refusal:
                if reply := self._overflow(order, str(refusal)):
                    return reply
                if window or not refusal.window:
                    raise
                window = refusal.window
        elif reply := self._overflow(order, f"Up to {size.cost:,} tokens, above {size.limit:,}."):
            return reply
        # It has to stay local, so the answer gives up some of its room to the prompt.
        size = self._size(order, window, sized_for=replace(size, window=window).limit)
        if size.is_within_limit:
            return self._ask_locally(order, server, size)
        raise TooLongError(
            f"A prompt for {order.name} may need {size.cost:,} tokens, and the limit for "
            f"{order.stage.model} is {size.limit:,}.",
            size.room,
        )

    def _size(self, order: _Order, window: int | None, sized_for: int | None) -> routing.CallSize:
        max_tokens = routing.answer_tokens(order.stage.max_tokens, sized_for) * order.growth
        characters = order.prompt.characters
        return routing.CallSize(
            self.stages.overflow, self.threshold, window, characters, max_tokens
        )

    def _ask_locally(self, order: _Order, server: Provider, size: routing.CallSize) -> Reply:
        request = order.request(order.stage.model)
        request = replace(request, max_tokens=size.max_tokens, context=size.context)
        try:
            return self._ask(order, server, request)
        except ContextError as refusal:
            if not (refusal.may_be_full and size.is_within_limit):
                raise
        time.sleep(self.full_host_pause)
        return self._ask(order, server, request)

    def _overflow(self, order: _Order, reason: str) -> Reply | None:
        """None when overflow is off, or the call could take the day past its budget."""
        if not self.overflows or self.anthropic is None:
            return None
        overflow = self.stages.overflow
        request = order.request(overflow.model)
        call = _call(order, self.anthropic, request, reason)
        most = routing.cost(order.prompt.characters, call.max_tokens + THINKING_HEADROOM, overflow)
        if not self.db.run(store.begin_within, overflow.daily_token_budget, most, order.key, call):
            return None
        log.info("rerouted", stage=order.name, model=overflow.model, reason=reason)
        try:
            return self._make(call, order, self.anthropic, request)
        except ContextError:
            raise
        except TieoutError as error:
            raise _OverflowError(redact(str(error))) from error

    def _ask(self, order: _Order, provider: Provider, request: Request) -> Reply:
        call = _call(order, provider, request)
        self.db.run(store.begin, order.key, call)
        return self._make(call, order, provider, request)

    def _make(self, call: Call, order: _Order, provider: Provider, request: Request) -> Reply:
        started = time.monotonic()
        completion = Completion("", 0, 0)
        try:
            completion = provider.complete(request)
            call = replace(call, model=completion.model or call.model)
            text = answer_in(completion, replace(request, model=call.model), order.accept)
        except TieoutError as error:
            ending = Ending.UNUSABLE if isinstance(error, UnusableReplyError) else Ending.FAILED
            failed = replace(call, ending=ending, reply=completion.text, error=redact(str(error)))
            self._finish(failed, completion, started)
            raise
        answered = replace(call, ending=Ending.ANSWERED, reply=text)
        return _reply(self._finish(answered, completion, started), order.prompt)

    def _finish(self, call: Call, completion: Completion, started: float) -> Call:
        call = replace(
            call,
            prompt_tokens=completion.prompt_tokens,
            output_tokens=completion.output_tokens,
            seconds=time.monotonic() - started,
        )
        self.db.run(store.finish, call)
        return call


def _call(order: _Order, provider: Provider, request: Request, reroute: str = "") -> Call:
    return Call(
        id=uuid.uuid4(),
        stage=order.name,
        cik=order.cik,
        provider=provider.name,
        model=request.model,
        reroute=reroute,
        system_prompt=order.prompt.system,
        user_prompt=order.prompt.user,
        max_tokens=request.max_tokens,
    )


def _reply(call: Call, prompt: Prompt) -> Reply:
    served = (call.provider, call.model, call.prompt_tokens, call.output_tokens, call.seconds)
    return Reply(call.id, call.reply, prompt, *served, call.reroute)
