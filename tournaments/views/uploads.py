"""The steps that every import page shares: take a file, keep it, and read it as the address says."""

import datetime
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from tournaments.access import user_of
from tournaments.forms.uploads import ReadingForm, UploadForm
from tournaments.models import Upload
from tournaments.sheets import Field, SheetError, Source, Table
from tournaments.sheets.table import find_columns, open_table

KEPT_FOR = datetime.timedelta(days=1)
Result = TypeVar("Result")


def keep_upload(request: HttpRequest, name: str, content: bytes) -> HttpResponse:
    """Keep a file for its preview, and come back to this address with it."""
    upload = Upload.objects.create(user=user_of(request), name=name[:200], content=content)
    return redirect(f"{request.path}?upload={upload.pk}")


def kept_upload(request: HttpRequest) -> Upload | None:
    """None unless the address names an upload of this user's that is still kept."""
    Upload.objects.filter(at__lt=timezone.now() - KEPT_FOR).delete()
    try:
        return Upload.objects.get(user=user_of(request), pk=request.GET.get("upload", ""))
    except (Upload.DoesNotExist, ValidationError):
        return None


def ask_for_file(request: HttpRequest, template: str, context: Mapping[str, Any]) -> HttpResponse:
    """Show `template` with an `upload_form`. Once it is sent, come back to this address with the upload."""
    sent = request.method == "POST" and "upload" not in request.GET
    form = UploadForm(request.POST, request.FILES) if sent else UploadForm()
    if form.is_valid():
        return keep_upload(request, *form.name_and_content())
    return render(request, template, {**context, "upload_form": form, "upload_gone": "upload" in request.GET})


class Reading:
    """An upload and the options chosen for it, for components/reading.html."""

    def __init__(self, upload: Upload, form: ReadingForm, fields: Sequence[Field], lone_column: str) -> None:
        self.upload = upload
        self.form = form
        self.source = Source(upload.name, bytes(upload.content), form.options())
        self.error: SheetError | None = None
        self.columns: list[dict[str, Any]] = []
        try:
            table = open_table(self.source, fields)
        except SheetError as error:
            form.offer_sheets(error.sheets)
            return
        # Whatever is wrong here is met again, and shown, when the file is read.
        with suppress(SheetError):
            find_columns(table, fields, lone_column=lone_column)
        form.offer_sheets(table.sheets)
        self.columns = form.column_choices(table)

    @classmethod
    def of(cls, request: HttpRequest, fields: Sequence[Field], lone_column: str = "") -> "Reading | None":
        upload = kept_upload(request)
        return cls(upload, ReadingForm(request.GET, fields), fields, lone_column) if upload else None

    def read(self, reader: Callable[[Source], Result]) -> Result | None:
        """What `reader` makes of the file, or None with the cause kept for the page."""
        try:
            return reader(self.source)
        except SheetError as error:
            self.error = error
            return None

    def show_columns_of(self, table: Table) -> None:
        """For a reader that finds more than the headings say."""
        self.columns = self.form.column_choices(table)

    def discard(self) -> None:
        self.upload.delete()
