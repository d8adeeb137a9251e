"""Answering with a file."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

_LONGEST_PART = 50
_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "html": "text/html; charset=utf-8",
    "json": "application/json",
}


def file_name(*parts: object, ending: str) -> str:
    """Only letters, digits and hyphens, which every header and file system takes."""
    words = (slugify(str(part), allow_unicode=True)[:_LONGEST_PART] for part in parts)
    return f"{'-'.join(filter(None, words))}.{ending}"


def download(content: bytes, *name_parts: object, ending: str) -> HttpResponse:
    response = HttpResponse(content, content_type=_TYPES.get(ending, "application/octet-stream"))
    response["Content-Disposition"] = (
        content_disposition_header(True, file_name(*name_parts, ending=ending)) or ""
    )
    return response
