"""Tasks, results and errors as the table stores them."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from psycopg.types.json import Jsonb
from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from tieout.errors import PermanentError, TieoutError
from tieout.jobs.tasks import T, Task
from tieout.logs import redact

_LONGEST_ERROR = 2000

_adapter: Callable[..., TypeAdapter[Any]] = cache(TypeAdapter)


def params_of(task: Task) -> object:
    return _adapter(type(task)).dump_python(task, mode="json")


def task_from(kind: type[T], params: Mapping[str, object]) -> T:
    try:
        task: T = _adapter(kind).validate_json(to_json(params))
    except ValidationError as error:
        faults = "; ".join(f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
        raise PermanentError(f"The parameters do not fit a {kind.type} job. {faults}.") from None
    return task


def as_jsonb(value: object) -> Jsonb:
    """Dates become ISO text, and decimals exact strings."""
    return Jsonb(value, dumps=to_json)


def error_text(error: BaseException) -> str:
    """Worded for the user, without secrets, and without the characters that PostgreSQL refuses."""
    text = str(error) if isinstance(error, TieoutError) else f"{type(error).__name__}: {error}"
    return redact(text)[:_LONGEST_ERROR].replace("\0", "").encode(errors="replace").decode()
