"""What one check found."""

from dataclasses import dataclass
from enum import StrEnum

from tieout.logs import redact


class Level(StrEnum):
    OK = "ok"
    WARNING = "warning"
    FAULT = "fault"


@dataclass(frozen=True)
class Diagnosis:
    subject: str
    level: Level
    message: str
    """Unless all is well, it ends with the fix."""

    @classmethod
    def ok(cls, subject: str, message: str) -> "Diagnosis":
        return cls(subject, Level.OK, redact(message))

    @classmethod
    def warning(cls, subject: str, message: str) -> "Diagnosis":
        return cls(subject, Level.WARNING, redact(message))

    @classmethod
    def fault(cls, subject: str, cause: str | Exception) -> "Diagnosis":
        return cls(subject, Level.FAULT, redact(str(cause)))
