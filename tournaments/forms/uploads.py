"""Taking a file or pasted text, and settling what it leaves open."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.sheets import Field, ReadOptions, Table
from tournaments.sheets.cells import as_text
from tournaments.sheets.decoding import ENCODINGS
from tournaments.sheets.source import MAX_BYTES, MAX_ROWS, MEGABYTE

_AUTOMATIC = ("", _("Automatic"))
_LEFT_OUT = "-"
_SAMPLES = 3


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("Choose a file"),
        required=False,
        help_text=_("CSV, TSV, xlsx, xls or ods."),
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.xlsm,.xls,.ods"}),
    )
    text = forms.CharField(
        label=_("Or paste from a spreadsheet"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false"}),
    )

    def clean(self) -> None:
        file, text = self.cleaned_data.get("file"), self.cleaned_data.get("text", "").strip()
        if file and file.size > MAX_BYTES:
            self.add_error("file", gettext("The limit is %(size)d MB.") % {"size": MAX_BYTES // MEGABYTE})
        elif bool(file) == bool(text) and not self.errors:
            raise forms.ValidationError(gettext("Either choose a file or paste some rows."))

    def name_and_content(self) -> tuple[str, bytes]:
        if file := self.cleaned_data["file"]:
            return file.name[:200], file.read()
        return gettext("Pasted text"), self.cleaned_data["text"].encode()


class ReadingForm(forms.Form):
    """The reader's options. They travel in the address, so a preview can be reloaded."""

    sheet = forms.CharField(label=_("Sheet"), required=False, strip=False, widget=forms.Select)
    encoding = forms.ChoiceField(
        label=_("Encoding"), required=False, choices=[_AUTOMATIC, *ENCODINGS.items()]
    )
    separator = forms.ChoiceField(
        label=_("Separator"),
        required=False,
        choices=[
            _AUTOMATIC,
            ("comma", _("Comma")),
            ("semicolon", _("Semicolon")),
            ("tab", _("Tab")),
            ("bar", _("Vertical bar")),
            ("none", _("None: one column")),
        ],
    )
    decimal = forms.ChoiceField(
        label=_("Decimal mark"),
        required=False,
        choices=[_AUTOMATIC, ("point", _("Point: 1,234.5")), ("comma", _("Comma: 1.234,5"))],
    )
    dates = forms.ChoiceField(
        label=_("Order of dates"),
        required=False,
        choices=[_AUTOMATIC, ("day-first", _("Day first: 30/06")), ("month-first", _("Month first: 06/30"))],
    )
    header_row = forms.IntegerField(
        label=_("Row of headings"),
        required=False,
        min_value=0,
        max_value=MAX_ROWS,
        help_text=_("0 if there is none."),
    )

    def __init__(self, data: QueryDict, fields: Sequence[Field]) -> None:
        super().__init__(data)
        self.meanings = {each.key: capfirst(each.label) for each in fields}
        if not any("date" in key for key in self.meanings):
            del self.fields["dates"]

    def options(self) -> ReadOptions:
        self.is_valid()
        columns = {
            int(number): "" if key == _LEFT_OUT else str(key)
            for name, key in self.data.items()
            if (number := name.removeprefix("column_")).isdecimal() and len(number) < 4
            if key in (_LEFT_OUT, *self.meanings)
        }
        return ReadOptions(**self.cleaned_data, columns=columns)

    def offer_sheets(self, names: Sequence[str]) -> None:
        """A workbook has sheets, where text has an encoding and a separator."""
        self.fields["sheet"].widget = forms.Select(choices=[_AUTOMATIC, *zip(names, names, strict=True)])
        for name in ("encoding", "separator") if names else ("sheet",):
            del self.fields[name]

    def column_choices(self, table: Table) -> list[dict[str, Any]]:
        found = {column: self.meanings[key] for key, column in table.columns.items()}
        return [
            {
                "name": f"column_{column}",
                "heading": table.heading(column),
                "samples": list(filter(None, (as_text(row[column]) for row in table.body[:_SAMPLES]))),
                "found": "" if column in table.source.options.columns else found.get(column, ""),
                "chosen": self.data.get(f"column_{column}", ""),
                "choices": [(_LEFT_OUT, _("Not used")), *self.meanings.items()],
            }
            for column in table.filled_columns
        ]
