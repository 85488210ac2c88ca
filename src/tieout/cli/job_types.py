"""Types of job, as people name them on the command line."""

import importlib

from tieout.errors import TieoutError
from tieout.jobs.tasks import declared_types


def known() -> list[str]:
    # Imported late, since every handler comes with it and most commands name no type.
    importlib.import_module("tieout.runtime.workers")
    return sorted(declared_types())


def named(options: list[str] | None) -> list[str]:
    """From an option that was repeated, or given a list with commas."""
    types = [kind.strip().lower() for listed in options or () for kind in listed.split(",")]
    if types and (unknown := sorted(set(types) - set(known()))):
        raise TieoutError(
            f"There is no job type {unknown[0]}. The types are: {', '.join(known())}."
        )
    return types
