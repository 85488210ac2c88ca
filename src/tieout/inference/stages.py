"""The YAML file that says which model serves each stage, and with what limits."""

import difflib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from tieout.errors import ConfigError
from tieout.inference.models import MOCK

PACKAGED = Path(__file__).with_name("stages.yaml")

# A file that leaves one of these out gets the model of its nearest kin, which its host has.
_KIN = {
    "l2_filing_synthesis": "l2_topic_diff_summary",
    "answer": "l3_company_main_content",
    "check": "answer",
    "advisory_note": "l4_company_intro_content",
}


def is_claude(model: str) -> bool:
    return model.lower().startswith("claude")


def needs_host(model: str) -> bool:
    return not is_claude(model) and model.lower() != MOCK


class _Block(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, str_strip_whitespace=True)

    model: str = Field(min_length=1)

    @field_validator("*", mode="before")
    @classmethod
    def _is_no_switch(cls, value: object) -> object:
        # YAML reads "yes" and "off" as booleans, which would pass for 1 and 0.
        if isinstance(value, bool):
            raise ValueError("it takes a number or a name, not yes or no")
        return value


class StageConfig(_Block):
    max_tokens: int = Field(ge=16)
    temperature: float = Field(ge=0, le=2)
    max_input_tokens: int | None = Field(None, ge=100)
    """A cap on the passages sent, for slow hosts."""


class Overflow(_Block):
    safety_margin: float = Field(ge=1)
    chars_per_token: float = Field(gt=0)
    daily_token_budget: int = Field(ge=0)

    @field_validator("model")
    @classmethod
    def _is_anthropic(cls, model: str) -> str:
        if not is_claude(model):
            raise ValueError('it must be an Anthropic model, whose name starts with "claude"')
        return model


@dataclass(frozen=True)
class Stages:
    by_name: Mapping[str, StageConfig]
    overflow: Overflow

    def __getitem__(self, name: str) -> StageConfig:
        return self.by_name[name]

    def all_on(self, model: str) -> "Stages":
        moved = {name: s.model_copy(update={"model": model}) for name, s in self.by_name.items()}
        return replace(self, by_name=moved)

    def capped(self, names: Collection[str], input_tokens: int) -> "Stages":
        """With a cap on the input of these stages, where they need a host and have no cap yet."""
        capped = {
            name: stage.model_copy(update={"max_input_tokens": input_tokens})
            for name, stage in self.by_name.items()
            if name in names and needs_host(stage.model) and not stage.max_input_tokens
        }
        return replace(self, by_name={**self.by_name, **capped})


def load(file: Path = PACKAGED) -> Stages:
    """The stages in a file. What it leaves out is as packaged."""
    try:
        return _overlay(_read(PACKAGED), _read(file))
    except OSError as error:
        raise ConfigError(f"Cannot read the stages in {file}: {error.strerror}.") from None
    except yaml.YAMLError as error:
        raise ConfigError(f"{file} is not valid YAML: {' '.join(str(error).split())}.") from None
    except _KeyFaultError as fault:
        raise ConfigError(f"{file} has a mistake at {fault}") from None


class _KeyFaultError(Exception):
    def __init__(self, key: str, cause: str) -> None:
        super().__init__(f"{key}: {cause}")


class _Loader(yaml.SafeLoader):
    """PyYAML lets the later of two equal keys win, which would hide half of an edit."""

    def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
        node = super().compose_mapping_node(anchor)
        keys = [key.value for key, _ in node.value]
        if repeated := [key for key in keys if keys.count(key) > 1]:
            raise _KeyFaultError(repeated[0], "it is given twice.")
        return node


def _read(file: Path) -> Any:
    return yaml.load(file.read_bytes(), _Loader)


def _overlay(packaged: Any, own: object) -> Stages:
    own = _mapping(own, "the top level", packaged)
    declared = _mapping(own.get("model_configs", {}), "model_configs", packaged["model_configs"])
    stages: dict[str, StageConfig] = {}
    for name, defaults in packaged["model_configs"].items():
        if name in _KIN:
            defaults = defaults | {"model": _inherited(stages[_KIN[name]].model, stages)}
        stages[name] = _block(
            StageConfig, defaults, declared.get(name, {}), f"model_configs.{name}"
        )
    overflow = _block(Overflow, packaged["overflow"], own.get("overflow", {}), "overflow")
    return Stages(stages, overflow)


def _inherited(kin: str, earlier: Mapping[str, StageConfig]) -> str:
    """Naming a claude model is consent for one stage, so others stay local while any stage does."""
    models = (kin, *(stage.model for stage in earlier.values()))
    return next((model for model in models if not is_claude(model)), kin)


B = TypeVar("B", bound=_Block)


def _block(kind: type[B], defaults: dict[str, Any], own: object, key: str) -> B:
    try:
        return kind.model_validate(defaults | _mapping(own, key, kind.model_fields))
    except ValidationError as error:
        fault = error.errors()[0]
        cause = fault["msg"].removeprefix("Value error, ")
        raise _KeyFaultError(f"{key}.{fault['loc'][0]}", f"{cause}.") from None


def _mapping(value: object, key: str, known: Collection[str]) -> dict[str, Any]:
    choices = f"The keys here are {', '.join(known)}."
    if not isinstance(value, dict):
        raise _KeyFaultError(key, f"it must hold keys with values. {choices}")
    for name in value:
        if name not in known:
            near = difflib.get_close_matches(str(name), known, n=1)
            hint = f"Did you mean {near[0]}?" if near else choices
            raise _KeyFaultError(key, f"there is no key {name}. {hint}")
    return value
