"""A file too large to hold, streamed to disk. It carries on where an earlier try stopped."""

from collections.abc import Callable
from itertools import chain
from pathlib import Path

import httpx2

from tieout.edgar.download import EdgarReply
from tieout.errors import PermanentError

LARGEST_FILE = 16 * 2**30
_LONGEST_NOTICE = 2**20

OnProgress = Callable[[int, int | None], None]
"""Takes the bytes so far, and the whole size if it is known."""


def fetch(
    http: httpx2.Client, url: str, target: Path, on_progress: OnProgress
) -> EdgarReply | None:
    """Leaves a copy that is still current as it is. Returns the reply only if it is no zip."""
    partial = target.with_suffix(".part")
    have = partial.stat().st_size if partial.exists() else 0
    headers = {"Accept-Encoding": "identity"}
    if have and (version := _version(partial)):
        headers |= {"Range": f"bytes={have}-", "If-Range": version}
    elif version := _version(target):
        headers["If-None-Match"] = version
    with http.stream("GET", url, headers=headers, follow_redirects=True) as response:
        status, chunks = response.status_code, response.iter_bytes()
        if status == 304:
            return None
        if status == 416 and have:
            partial.unlink()
            return fetch(http, url, target, on_progress)
        first = next(chunks, b"")
        if status != 206 and (status != 200 or not first.startswith(b"PK")):
            while len(first) < _LONGEST_NOTICE and (more := next(chunks, b"")):
                first += more
            return EdgarReply(status, response.headers.get("Retry-After", ""), first)
        length = response.headers.get("Content-Length", "")
        with partial.open("ab" if status == 206 else "wb") as file:
            _version_file(partial).write_text(response.headers.get("ETag", ""))
            size = file.tell() + int(length) if length.isdecimal() else None
            for chunk in chain([first], chunks):
                file.write(chunk)
                on_progress(file.tell(), size)
                if file.tell() > LARGEST_FILE:
                    raise PermanentError(f"{url} is over the limit of {LARGEST_FILE >> 30} GB.")
    partial.replace(target)
    _version_file(partial).replace(_version_file(target))
    return None


def _version_file(file: Path) -> Path:
    return file.with_name(f"{file.name}.etag")


def _version(file: Path) -> str:
    return _version_file(file).read_text() if file.exists() and _version_file(file).exists() else ""
