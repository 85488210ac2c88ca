"""The members of a bulk zip, still compressed.

`zipfile` keeps an object for every member, and the submissions zip has a million. It also gives no
member as it is stored, which is how they are handed to the workers.
"""

import struct
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tieout.errors import PermanentError

LARGEST_MEMBER = 256 * 2**20

_END = struct.Struct("<4s6xHLL2x")
_LOCATOR = struct.Struct("<4s4xQ4x")
_END_64 = struct.Struct("<4s28xQQQ")
_ENTRY = struct.Struct("<4s6xH4xLLLHHH8xL")
_LOCAL = struct.Struct("<4s22xHH")
_LONGEST_COMMENT = 2**16
_IN_EXTRA = 0xFFFF_FFFF
_STORED, _DEFLATED = 0, 8
_GZIP_HEADER = b"\x1f\x8b\x08" + bytes(7)
_AS_GZIP = 16 + zlib.MAX_WBITS


class ZipMember(NamedTuple):
    name: str
    """Without its folders."""
    checksum: int
    size: int
    method: int
    stored_size: int
    offset: int


class BulkZip:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._file = path.open("rb")

    def close(self) -> None:
        self._file.close()

    def members(self) -> Iterator[ZipMember]:
        """Take them all before reading any."""
        try:
            count = self._seek_directory()
            for _ in range(count):
                yield self._entry()
        except (struct.error, ValueError, OSError, OverflowError) as error:
            raise PermanentError(
                f"{self.path} is not a whole zip: it may have been cut short. Fetch it again."
            ) from error

    def gzipped(self, member: ZipMember) -> bytes:
        """As a gzip file, whose checksum tells of any damage when it is inflated."""
        self._file.seek(member.offset)
        _, name, extra = _LOCAL.unpack(self._file.read(_LOCAL.size).ljust(_LOCAL.size))
        self._file.seek(name + extra, 1)
        content = self._file.read(min(member.stored_size, LARGEST_MEMBER))
        if member.method == _STORED:
            content = zlib.compress(content, 1, -zlib.MAX_WBITS)
        elif member.method != _DEFLATED:
            raise PermanentError(
                f"{self.path} is not compressed as the SEC’s are. Use the SEC’s own."
            )
        return _GZIP_HEADER + content + struct.pack("<LL", member.checksum, member.size % 2**32)

    def _seek_directory(self) -> int:
        size = self._file.seek(0, 2)
        self._file.seek(max(0, size - _LONGEST_COMMENT - _END.size - _LOCATOR.size))
        tail = self._file.read()
        end = tail.rindex(b"PK\x05\x06")
        _, count, _, start = _END.unpack_from(tail, end)
        if tail[:end].endswith(b"PK\x06\x07", 0, max(0, end - _LOCATOR.size + 4)):
            self._file.seek(_LOCATOR.unpack_from(tail, end - _LOCATOR.size)[1])
            _, count, _, start = _END_64.unpack(self._file.read(_END_64.size))
        self._file.seek(start)
        return int(count)

    def _entry(self) -> ZipMember:
        mark, method, checksum, stored, size, *lengths, offset = _ENTRY.unpack(
            self._file.read(_ENTRY.size)
        )
        if mark != b"PK\x01\x02":
            raise ValueError("not an entry of the directory")
        name, extra, _ = map(self._file.read, lengths)
        if _IN_EXTRA in (size, stored, offset):
            size, stored, offset = _widened(extra, size, stored, offset)
        plain = name.decode(errors="replace").rpartition("/")[2]
        return ZipMember(plain, checksum, size, method, stored, offset)


def _widened(extra: bytes, *fields: int) -> list[int]:
    """What does not fit in four bytes follows, in eight, in the extra field of kind 1."""
    kind, length = struct.unpack_from("<HH", extra)
    while kind != 1:
        extra = extra[4 + length :]
        kind, length = struct.unpack_from("<HH", extra)
    wide = iter(struct.unpack_from(f"<{fields.count(_IN_EXTRA)}Q", extra, 4))
    return [next(wide) if field == _IN_EXTRA else field for field in fields]


def inflated(gzipped: bytes) -> bytes:
    inflater = zlib.decompressobj(_AS_GZIP)
    try:
        content = inflater.decompress(gzipped, LARGEST_MEMBER)
    except zlib.error as error:
        raise PermanentError("Its file in the zip is damaged. Fetch the zip again.") from error
    if len(content) == LARGEST_MEMBER:
        raise PermanentError(f"Its file is over the limit of {LARGEST_MEMBER >> 20} MB.")
    if not inflater.eof:
        raise PermanentError("Its file in the zip is cut short. Fetch the zip again.")
    return content
