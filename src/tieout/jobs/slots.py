"""The jobs that one worker is running, and what it has room for."""

import threading

from tieout.jobs.execution import Execution
from tieout.jobs.tasks import Priority


class Slots:
    def __init__(self, size: int, interactive: int) -> None:
        self.size = size
        self._interactive = interactive
        self._lock = threading.Lock()
        self._running: set[Execution] = set()
        self._abandoned: set[Execution] = set()

    def running(self) -> list[Execution]:
        with self._lock:
            return list(self._running)

    def lowest_priority_with_room(self) -> Priority | None:
        running = self.running()
        if len(running) >= self.size + self._interactive:
            return None
        background = sum(each.job.priority > Priority.INTERACTIVE for each in running)
        return Priority.LOW if background < self.size else Priority.INTERACTIVE

    def has_room(self) -> bool:
        return self.lowest_priority_with_room() is Priority.LOW

    def add(self, execution: Execution) -> None:
        with self._lock:
            self._running.add(execution)

    def remove(self, execution: Execution) -> None:
        with self._lock:
            self._running.discard(execution)
            self._abandoned.discard(execution)

    def abandon(self, execution: Execution) -> None:
        """Free the slot of a job whose handler has not returned."""
        with self._lock:
            if execution in self._running:
                execution.is_abandoned = True
                self._running.remove(execution)
                self._abandoned.add(execution)

    def hung_threads(self) -> int:
        with self._lock:
            return sum(execution.is_overdue for execution in self._abandoned)
