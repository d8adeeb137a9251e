import re
from pathlib import Path

from django import forms
from django.utils.translation import gettext_lazy as _


class SecondFolderForm(forms.Form):
    folder = forms.CharField(
        label=_("Folder"),
        required=False,
        help_text=_("Such as E:\\ or /Volumes/STICK. Leave it empty to stop copying."),
    )

    def clean_folder(self) -> Path | None:
        # Windows puts quotes round a path that is copied.
        text = self.cleaned_data["folder"].strip('"')
        # To Windows, a bare "E:" means whichever folder of that drive was last used.
        text = re.sub(r"^([A-Za-z]:)$", r"\1/", text)
        return Path(text) if text else None


class UploadForm(forms.Form):
    file = forms.FileField(label=_("Snapshot file"))
    understood = forms.BooleanField(
        label=_("Replace all tournaments and accounts here with those in the file")
    )
