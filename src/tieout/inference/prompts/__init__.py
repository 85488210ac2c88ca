"""The instructions that models are given: the files beside this one, or the user's own."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from tieout.errors import ConfigError

_PACKAGED = Path(__file__).parent
# Text that could close a fence in the prompt, or pass for a chat template's own marks.
_TAG_START = re.compile(r"<(?=[|/A-Za-z])")


@dataclass(frozen=True)
class Prompts:
    by_name: Mapping[str, str]

    def text(self, *names: str) -> str:
        """The first of these prompts that exists. Name the most specific first."""
        return next(self.by_name[name] for name in names if name in self.by_name)


def load(overrides: Path | None = None) -> Prompts:
    """The packaged prompts, each replaced by the file of the same name in `overrides`."""
    files = {file.stem: file for file in _PACKAGED.glob("*.md")}
    if overrides is not None:
        if not overrides.is_dir():
            raise ConfigError(f"The prompts cannot be read from {overrides}: it is not a folder.")
        for file in overrides.glob("[!.]*.md"):
            if file.stem not in files:
                raise ConfigError(f"{file} replaces no prompt. Name it as a file in {_PACKAGED}.")
            files[file.stem] = file
    return Prompts({name: _read(file) for name, file in sorted(files.items())})


def one_line(text: str) -> str:
    """Outside text, made unable to pass for a part of the prompt."""
    return _TAG_START.sub("‹", " ".join(text.split()))


def _read(file: Path) -> str:
    try:
        text = file.read_text(encoding="utf-8-sig").strip()
    except UnicodeDecodeError:
        raise ConfigError(f"The prompt {file} is not UTF-8 text. Save it as UTF-8.") from None
    if not text or "\0" in text:
        raise ConfigError(f"The prompt {file} is empty or is not UTF-8 text.")
    return text
