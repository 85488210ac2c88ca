"""Fetches a model for an Ollama on this machine, from Hugging Face or from Ollama's registry."""

import re
import shutil
from collections.abc import Callable
from pathlib import Path

import httpx2
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn

from tieout import terminal
from tieout.errors import BusyError, ConfigError, TieoutError
from tieout.inference.providers.ollama import Ollama

_REPOSITORY = re.compile(r"\w[\w.-]*/\w[\w.-]*")
_WEIGHTS = "*.safetensors"
_BESIDE_WEIGHTS = ("*.json", "*.jinja", "tokenizer.model", "merges.txt")
_FETCHING = "Fetching the model {}. This happens once."


def is_repository(model: str) -> bool:
    return bool(_REPOSITORY.fullmatch(model))


def pull(model: str, server: Ollama) -> None:
    console = terminal.console(stderr=True)
    console.print(_FETCHING.format(model))
    _pull(model, server, console)


def fetch(model: str, server: Ollama, create: Callable[..., None], downloads: Path) -> None:
    """A name such as `owner/repository` is looked for on Hugging Face first."""
    console = terminal.console(stderr=True)
    console.print(_FETCHING.format(model))
    folder = downloads / model.replace("/", "--")
    if is_repository(model) and _download(model, folder):
        console.print(f"Converting {model} for Ollama.")
        modelfile = folder / "Modelfile"
        modelfile.write_text("FROM .\n", encoding="utf-8")
        create(model, modelfile, "--quantize", "q8_0")
        shutil.rmtree(folder)
    else:
        _pull(model, server, console)


def _download(repository: str, folder: Path) -> bool:
    """False when Hugging Face has no weights of this name that are open to us."""
    from huggingface_hub import errors, snapshot_download

    try:
        with terminal.download_bars():
            snapshot_download(
                repository,
                local_dir=folder,
                allow_patterns=[_WEIGHTS, *_BESIDE_WEIGHTS],
                ignore_patterns="*/*",
            )
    except errors.GatedRepoError:
        raise ConfigError(
            f"{repository} is gated on Hugging Face. Accept its terms there and set HF_TOKEN."
        ) from None
    except (errors.RepositoryNotFoundError, errors.LocalEntryNotFoundError):
        return False
    except (errors.HfHubHTTPError, httpx2.RequestError) as error:
        raise TieoutError(f"Could not fetch {repository} from Hugging Face: {error}") from error
    return any(folder.glob(_WEIGHTS))


def _pull(model: str, server: Ollama, console: Console) -> None:
    columns = (TextColumn("{task.description}", markup=False), BarColumn(), DownloadColumn())
    try:
        with Progress(*columns, console=console, transient=True) as progress:
            bar = progress.add_task(model, total=None)
            for step in server.pull(model):
                progress.update(bar, total=step.total, completed=step.completed)
    except BusyError:
        raise
    except TieoutError as error:
        raise ConfigError(
            f"Could not fetch the model {model}. Check the network and the name: give one from "
            "Ollama's library, such as qwen2.5:3b, or a Hugging Face repository with safetensors "
            f"weights, such as HuggingFaceTB/SmolLM2-360M-Instruct. {error}"
        ) from error
