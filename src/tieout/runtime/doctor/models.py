"""Checks of the stages, their hosts and their models."""

from collections.abc import Iterator, Sequence
from contextlib import closing

from tieout.inference import hosts, prompts
from tieout.inference.models import ANTHROPIC
from tieout.inference.providers.ollama import Ollama
from tieout.inference.stages import Stages, is_claude, needs_host
from tieout.research.writers.model import REPORT_STAGES
from tieout.runtime.doctor.findings import Diagnosis
from tieout.runtime.embedded.nearby import running_at
from tieout.runtime.settings.general import read
from tieout.runtime.settings.inference import InferenceSettings, pinned_host, stages_of

_SUBJECT = "Models"
# Below this, an MD&A is summarised in so many parts that the merge loses the thread.
_SMALL_WINDOW = 8192


def check(more_hosts: Sequence[str]) -> Iterator[Diagnosis]:
    configured = read(InferenceSettings)
    stages = stages_of(configured)
    prompts.load(configured.prompts_folder)
    models = sorted({stages[stage].model for stage in REPORT_STAGES})
    hosted = list(filter(needs_host, models))
    addresses = [address for address in (configured.openai_host, *more_hosts) if address]
    if hosted and not addresses:
        yield Diagnosis.ok(
            _SUBJECT,
            "No host is set, so the quoting writer writes. For a model, set OPENAI_API_HOST "
            "or run `tieout research` with --model.",
        )
        for status in running_at(configured.ports, hosted[0]):
            having = f"{'has' if status.has_model else 'lacks'} {status.name or hosted[0]}"
            yield Diagnosis.ok(
                _SUBJECT,
                f"{status.server} runs at {status.url}, and {having}. "
                f"To write every report with it, set OPENAI_API_HOST={status.url}.",
            )
    for address in addresses:
        host = pinned_host(configured.model_copy(update={"openai_host": address}))
        assert host is not None
        with closing(host):
            for model in hosted:
                yield _on_host(host, model, configured.overflow_threshold)
    yield _anthropic(configured, stages, list(filter(is_claude, models)))


def _on_host(host: hosts.Host, model: str, threshold: int) -> Diagnosis:
    status = host.probe(model)
    model = status.name or model
    where = f"{status.server} at {status.url}"
    if not status.is_up:
        return Diagnosis.fault(_SUBJECT, status.problem)
    if not status.has_model:
        rename = "or name a model that it has in TIEOUT_MODEL_CONFIGS."
        if status.server == Ollama.name:
            return Diagnosis.fault(_SUBJECT, f"{where} lacks {model}. Pull it there, {rename}")
        # Other servers may answer to names that they do not list.
        return Diagnosis.warning(
            _SUBJECT, f"{where} does not list {model}. Load it there, {rename}"
        )
    if status.window is None:
        return Diagnosis.warning(
            _SUBJECT,
            f"{where} has {model}, but does not tell its window. "
            "Set OPENAI_OVERFLOW_THRESHOLD_TOKENS to the window that it is loaded with.",
        )
    found = f"{where} has {model}, with a window of {status.window:,} tokens."
    if status.window < _SMALL_WINDOW:
        return Diagnosis.warning(_SUBJECT, f"{found} Load it with at least {_SMALL_WINDOW:,}.")
    lowered = f" That lowers the threshold of {threshold:,}." if status.window < threshold else ""
    return Diagnosis.ok(_SUBJECT, found + lowered)


def _anthropic(configured: InferenceSettings, stages: Stages, claudes: Sequence[str]) -> Diagnosis:
    overflow = stages.overflow
    if configured.anthropic_key is None and claudes:
        return Diagnosis.fault("Anthropic", f"A stage uses {claudes[0]}. Set ANTHROPIC_API_KEY.")
    if configured.anthropic_key is None and configured.overflow == ANTHROPIC:
        return Diagnosis.warning(
            "Anthropic", "TIEOUT_OVERFLOW is on but does nothing. Set ANTHROPIC_API_KEY."
        )
    if configured.overflow != ANTHROPIC or not overflow.daily_token_budget:
        return Diagnosis.ok("Anthropic", "Overflow is off, so long sections are split locally.")
    return Diagnosis.ok(
        "Anthropic",
        f"A key is set, and was not tried. Overflow goes to {overflow.model}, "
        f"for up to {overflow.daily_token_budget:,} tokens a day.",
    )
