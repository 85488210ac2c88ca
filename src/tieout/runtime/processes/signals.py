"""Let a long-running process end in its own time when it is asked to stop."""

import signal
from collections.abc import Callable


def on_stop_signal(stop: Callable[[], object]) -> None:
    """A second signal ends the process at once."""

    def handle(number: int, _: object) -> None:
        signal.signal(number, signal.SIG_DFL)
        stop()

    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, handle)
