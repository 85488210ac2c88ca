"""Structured logs on standard error, with secrets masked."""

import logging
import os
import re
import sys

import structlog
from structlog.typing import EventDict, FilteringBoundLogger, WrappedLogger

from tieout.terminal import printable, unfiltered

_SECRET_VARIABLE = re.compile(r"(_KEY|_TOKEN|PASSWORD|_SECRET|_WEBHOOK_URL)$")
_URL_PASSWORD = re.compile(r"(?<=://)([^\s:/@]*):[^\s/]+@")
# Masking a placeholder such as "x" or "none" would shred ordinary words.
_SHORTEST_SECRET = 8

log: FilteringBoundLogger = structlog.get_logger()


def redact(text: str) -> str:
    """Mask URL passwords and the environment's secrets, for text that is logged or stored."""
    for name, value in os.environ.items():
        if len(value) >= _SHORTEST_SECRET and _SECRET_VARIABLE.search(name):
            text = text.replace(value, "***")
    return _URL_PASSWORD.sub(r"\1:***@", text)


def configure(level: str = "info") -> None:
    """Log readable lines to a terminal, and JSON lines to anything else."""
    structlog.configure(
        processors=[
            structlog.contextvars.merge_contextvars,
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso"),
            structlog.processors.format_exc_info,
            _redact_fields,
            structlog.dev.ConsoleRenderer(colors="NO_COLOR" not in os.environ)
            if sys.stderr.isatty()
            else structlog.processors.JSONRenderer(),
        ],
        wrapper_class=structlog.make_filtering_bound_logger(
            logging.getLevelNamesMapping()[level.upper()]
        ),
        # Looked up on each line, so that a live progress display can take the stream over.
        logger_factory=lambda *_: structlog.PrintLogger(unfiltered(sys.stderr)),
    )


def _redact_fields(_: WrappedLogger, __: str, fields: EventDict) -> EventDict:
    return {
        name: printable(redact(str(value))) if isinstance(value, str | Exception) else value
        for name, value in fields.items()
    }
