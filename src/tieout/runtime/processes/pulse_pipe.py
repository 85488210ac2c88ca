"""A supervised process shows that it is not frozen by writing to a pipe every second."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

DESCRIPTOR = "_TIEOUT_PULSE_DESCRIPTOR"
"""The variable in which a supervisor names the pipe."""
_EVERY = 1.0


@contextmanager
def pulsing(is_alive: Callable[[], bool] = lambda: True) -> Iterator[None]:
    """Does nothing without a supervisor. The pipe closes after the block, which ends the watch."""
    if (descriptor := os.environ.pop(DESCRIPTOR, None)) is None:
        yield
        return
    stopped = threading.Event()

    def beat() -> None:
        with suppress(BrokenPipeError), os.fdopen(int(descriptor), "wb", buffering=0) as pipe:
            pipe.write(b".")
            while not stopped.wait(_EVERY):
                if is_alive():
                    pipe.write(b".")

    threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        stopped.set()
