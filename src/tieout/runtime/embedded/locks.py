"""File locks between the processes of one machine. The kernel frees them when a holder dies."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def locked(file: Path, *, shared: bool = False) -> Iterator[None]:
    with file.open("a") as handle:
        fcntl.flock(handle, fcntl.LOCK_SH if shared else fcntl.LOCK_EX)
        yield


@contextmanager
def locked_if_free(file: Path, *, shared: bool = False) -> Iterator[bool]:
    with file.open("a") as handle:
        try:
            fcntl.flock(handle, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
        except BlockingIOError:
            yield False
        else:
            yield True


def is_held(file: Path) -> bool:
    """Whether some process holds the lock alone."""
    with locked_if_free(file, shared=True) as free:
        return not free


def has_shared_holders(file: Path) -> bool:
    with locked_if_free(file) as free:
        if free:
            return False
    return not is_held(file)
