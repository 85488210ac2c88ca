"""A reply that the browser saves as a file."""

import re

from fastapi import Response

from tieout.render.sheets.writer import XLSX_MEDIA_TYPE

_MEDIA_TYPES = {"csv": "text/csv", "xlsx": XLSX_MEDIA_TYPE}


def download(content: str | bytes, name: str) -> Response:
    plain_name = re.sub(r"[^\w.-]", "_", name, flags=re.ASCII)
    return Response(
        content,
        media_type=_MEDIA_TYPES.get(name.rpartition(".")[2], "application/octet-stream"),
        headers={
            "Content-Disposition": f'attachment; filename="{plain_name}"',
            "Cache-Control": "no-store",
        },
    )
