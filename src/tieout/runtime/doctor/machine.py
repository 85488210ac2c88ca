"""Checks of this process's environment and disks."""

import difflib
import os
import shutil
from collections.abc import Iterator

from tieout.errors import ConfigError
from tieout.runtime.doctor.findings import Diagnosis
from tieout.runtime.settings.general import Settings, read
from tieout.runtime.settings.groups import GROUPS

_GIGABYTE = 10**9
# PostgreSQL stops when its log, of up to a gigabyte, cannot grow. A small model takes a few more.
_TOO_LITTLE, _LITTLE = 1, 5


def settings() -> Iterator[Diagnosis]:
    for group in GROUPS.values():
        try:
            read(group)
        except ConfigError as error:
            yield Diagnosis.fault("Settings", error)
    known = {str(field.alias) for group in GROUPS.values() for field in group.model_fields.values()}
    for name in sorted(os.environ.keys() - known):
        is_ours = name.upper().startswith(("TIEOUT_", "LLM_"))
        if is_ours and (near := difflib.get_close_matches(name.upper(), known, 1, 0.88)):
            yield Diagnosis.warning("Settings", f"{name} is not a setting. Did you mean {near[0]}?")


def disk(settings: Settings) -> Iterator[Diagnosis]:
    folders = {"TIEOUT_CACHE": settings.cache}
    if settings.database_url is None:
        folders["TIEOUT_HOME"] = settings.home
    for variable, folder in folders.items():
        existing = next(place for place in (folder, *folder.parents) if place.exists())
        free = shutil.disk_usage(existing).free / _GIGABYTE
        found = f"{free:,.1f} GB is free for {folder}."
        fix = f"or set {variable} to another folder."
        if not (existing.is_dir() and os.access(existing, os.W_OK)):
            yield Diagnosis.fault(
                "Disk", f"{existing} is not a writable folder. Make it one, {fix}"
            )
        elif free < _LITTLE:
            finding = Diagnosis.fault if free < _TOO_LITTLE else Diagnosis.warning
            yield finding("Disk", f"Only {found} Free some space, {fix}")
        else:
            yield Diagnosis.ok("Disk", found)
