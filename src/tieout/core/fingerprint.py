"""The hash by which a result is known to be up to date with its inputs."""

import hashlib
from collections.abc import Mapping, Set
from dataclasses import fields, is_dataclass
from datetime import date
from decimal import Decimal
from enum import Enum


def fingerprint(*inputs: object, length: int = 64) -> str:
    """Of the values alone, so that renaming a class makes nobody's stored work stale."""
    return hashlib.sha256(repr(_plain(inputs)).encode()).hexdigest()[:length]


def _plain(value: object) -> object:
    """In built-in types, whose spelling is the language's and not ours to change."""
    if value is None or type(value) in (str, int, float, bool):
        return value
    match value:
        case tuple():
            return tuple(map(_plain, value))
        case list():
            return list(map(_plain, value))
        case Enum():
            return _plain(value.value)
        case Decimal() | date():
            return str(value)
        case Mapping():
            return {_plain(key): _plain(each) for key, each in value.items()}
        case Set():
            return sorted(map(_plain, value), key=repr)
        case _ if is_dataclass(value):
            return tuple(_plain(getattr(value, field.name)) for field in fields(value))
    raise TypeError(f"A {type(value).__name__} has no fingerprint.")
