"""A short name for a quotation, by which a link finds it again in its block."""

import re
import zlib

_OPENING = 24


def name_of(quote: str) -> str:
    """Its length, its checksum and its opening, since many sentences open alike."""
    return f"{len(quote)}.{zlib.crc32(quote.encode()):x}.{quote[:_OPENING]}"


def find(name: str, text: str) -> tuple[int, int] | None:
    if named := re.fullmatch(r"([0-9]{1,6})\.\w+\.(.+)", name, re.DOTALL):
        for opening in re.finditer(f"(?={re.escape(named[2])})", text):
            start, end = opening.start(), opening.start() + int(named[1])
            if name_of(text[start:end]) == name:
                return start, end
    return None
