import re

from django import forms
from django.db.models import QuerySet
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from tournaments.models import AuditEntry, Tournament


class AuditSearch(forms.Form):
    q = forms.CharField(label=_("Search"), required=False, max_length=100, widget=forms.SearchInput)

    def __init__(self, data: QueryDict, tournament: Tournament) -> None:
        super().__init__(data)
        self.tournament = tournament
        self.fields["event"] = forms.ModelChoiceField(
            tournament.events.all(), label=_("Event"), required=False, empty_label=_("All events")
        )

    def entries(self) -> QuerySet[AuditEntry] | list[AuditEntry]:
        """Those that hold every word, in their text or in the name of whoever made the change."""
        found = self.tournament.audit_entries.select_related("event")
        if not self.is_valid():
            return []
        if event := self.cleaned_data["event"]:
            found = found.filter(event=event)
        patterns = [_pattern(word) for word in self.cleaned_data["q"].split()]
        if not patterns:
            return found
        # The database cannot search, because an entry is put into words only when it is read.
        texts = ((entry, f"{entry.text} {entry.actor}") for entry in found)
        return [entry for entry, text in texts if all(each.search(text) for each in patterns)]


def _pattern(word: str) -> re.Pattern[str]:
    """A number is found only whole, so that 7 does not find 17."""
    before, after = "(?<![0-9])" * word[0].isdigit(), "(?![0-9])" * word[-1].isdigit()
    return re.compile(before + re.escape(word) + after, re.IGNORECASE)
