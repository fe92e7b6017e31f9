import re
from urllib.parse import quote

from starlette.responses import Response

_TYPES = {
    "json": ("json", "application/json"),
    "csv": ("csv", "text/csv"),
    "graphml": ("graphml", "application/graphml+xml"),
    "weps": ("xml", "application/xml"),
    "html": ("html", "text/html"),
}


def download(content: str, name: str, format: str) -> Response:
    ending, media_type = _TYPES[format]
    stem = re.sub(r"\W+", "-", name).strip("-")[:80] or "namesakes"
    headers = {"content-disposition": f"attachment; filename*=UTF-8''{quote(stem)}.{ending}"}
    return Response(content, headers=headers, media_type=media_type)
