import re

from django import forms
from django.db.models import Q, QuerySet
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

    def entries(self) -> QuerySet[AuditEntry]:
        """Those that hold every word, in their text or in the name of whoever made the change."""
        found = self.tournament.audit_entries.select_related("event")
        if not self.is_valid():
            return found.none()
        if event := self.cleaned_data["event"]:
            found = found.filter(event=event)
        for word in self.cleaned_data["q"].split():
            # A pattern, because SQLite's own comparison ignores case only in ASCII. And 7 must not find 17.
            pattern = (
                ("(^|[^0-9])" * word[0].isdigit()) + re.escape(word) + ("($|[^0-9])" * word[-1].isdigit())
            )
            found = found.filter(Q(text__iregex=pattern) | Q(actor__iregex=pattern))
        return found
