"""Types of job, as people name them on the command line."""

from tieout.errors import TieoutError


def known() -> list[str]:
    # Imported late, since every handler comes with it and most commands name no type.
    from tieout.pipeline.registry import JOB_TYPES

    return JOB_TYPES


def named(options: list[str] | None) -> list[str]:
    """From an option that was repeated, or given a list with commas."""
    types = [kind.strip().lower() for listed in options or () for kind in listed.split(",")]
    if types and (unknown := sorted(set(types) - set(known()))):
        raise TieoutError(
            f"There is no job type {unknown[0]}. The types are: {', '.join(known())}."
        )
    return types
