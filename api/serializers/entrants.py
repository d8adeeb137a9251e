from typing import Any, TypeGuard

from django.utils.translation import gettext as _
from rest_framework import serializers

from api.serializers.base import (
    EntrantNameField,
    Shape,
    whole,
)
from api.serializers.lists import TextListSerializer
from tournaments.entries.forms import NEW_PLAYER, PersonForm
from tournaments.entries.lists.choices import Mode
from tournaments.entries.lists.plans import Outcome
from tournaments.entries.typed_names import typed_team
from tournaments.models import Entrant, Player
from tournaments.names import tidy

_ENTRY = ("team_name", "status", "paid", "note", "prize_groups", "rating", "tier", "pool")
_STRENGTH = ("rating", "tier")
_ORGANISERS_ONLY = ("player", "partner", "attendance", "fixed_table", *_ENTRY)


class PlayerSerializer(serializers.ModelSerializer[Player]):
    class Meta:
        model = Player
        fields = ["id", "name", "town", "club", "email", "phone", "hidden"]

    def validate_name(self, name: str) -> str:
        return tidy(name)


class MergeSerializer(Shape):
    duplicate = whole(help_text="The id of the record that goes.")


class PersonSerializer(Shape):
    """A known player by `id`, or anyone by `name`. A name that is on record means that player."""

    id = whole(required=False)
    name = serializers.CharField(max_length=120, required=False)
    town = serializers.CharField(max_length=120, required=False, allow_blank=True)
    new = serializers.BooleanField(required=False, write_only=True, help_text="For a namesake.")

    def validate(self, given: dict[str, Any]) -> Player:
        event = self.context["event"]
        if "id" in given:
            known = Player.objects.filter(organisation=event.tournament.organisation, pk=given["id"]).first()
            if known is None:
                raise serializers.ValidationError(_("That player is not in this organisation’s records."))
            return known
        # The registration page's form, so that a name finds the same person here as there.
        form = PersonForm(
            {**given, "known": NEW_PLAYER if given.get("new") else ""}, event, prefix="", label=""
        )
        form.asks = False
        form.full_clean()
        if form.player is None:
            message = _("Give an id, or one person’s name that fits at most one known player.")
            raise serializers.ValidationError(message)
        return form.player


class EntrySerializer(serializers.ModelSerializer[Entrant]):
    prize_groups = serializers.ListField(
        child=serializers.CharField(max_length=60), max_length=20, required=False
    )

    class Meta:
        model = Entrant
        fields = ["number", *_ENTRY]
        extra_kwargs = {"number": {"required": False}}


class NewEntrySerializer(EntrySerializer):
    player = PersonSerializer()
    partner = PersonSerializer(required=False, allow_null=True)

    class Meta(EntrySerializer.Meta):
        fields = ["player", "partner", *EntrySerializer.Meta.fields]

    def to_internal_value(self, data: Any) -> Any:
        """A team's names are read as on the registration page."""
        if self.context["event"].is_doubles and isinstance(data, dict):
            player, partner = data.get("player"), data.get("partner") or {"name": ""}
            if _is_named(player) and _is_named(partner):
                name, other = typed_team(player["name"], partner["name"])
                partner = {**partner, "name": other} if other else None
                data = {**data, "player": {**player, "name": name}, "partner": partner}
        return super().to_internal_value(data)


def _is_named(person: Any) -> TypeGuard[dict[str, Any]]:
    return isinstance(person, dict) and "id" not in person and isinstance(person.get("name"), str)


class EntrantSerializer(EntrySerializer):
    """All but `id`, `event`, `number` and `name` are for organisers, unless the event makes tiers public."""

    name = EntrantNameField(source="*")
    player = PersonSerializer(required=False)
    partner = PersonSerializer(required=False, allow_null=True)

    class Meta(EntrySerializer.Meta):
        fields = ["id", "event", "number", "name", *_ORGANISERS_ONLY]

    def to_representation(self, instance: Entrant) -> dict[str, Any]:
        whole_record = super().to_representation(instance)
        if self.context["rights"].organise:
            return whole_record
        shown = _STRENGTH if self.context["event"].tiers_public else ()
        return {name: whole_record[name] for name in ("id", "event", "number", "name", *shown)}


class EntryListPreviewSerializer(TextListSerializer):
    mode = serializers.ChoiceField(Mode.choices, default=Mode.MERGE)
    answers = serializers.DictField(
        child=serializers.CharField(), default=dict, help_text="By the `key` of a preview’s question."
    )
    leave_out = serializers.ListField(
        child=serializers.CharField(),
        default=list,
        help_text="The `key` of each of a preview’s rows to skip.",
    )


class EntryListSerializer(EntryListPreviewSerializer):
    fingerprint = serializers.CharField(required=False, help_text="A preview’s, to import that or nothing.")


class ListedRowSerializer(Shape):
    row = serializers.IntegerField()
    name = serializers.CharField()
    outcome = serializers.ChoiceField(Outcome.choices)


class PlannedRowSerializer(ListedRowSerializer):
    key = serializers.CharField()
    fault = serializers.CharField(help_text="Why a faulty row is so.")
    lookalike = serializers.CharField(allow_null=True, help_text="A player whom a new one may duplicate.")


class ImportQuestionSerializer(Shape):
    key = serializers.CharField()
    row = serializers.IntegerField(help_text="0 for someone who is no longer in the list.")
    text = serializers.CharField()
    options = serializers.DictField(child=serializers.CharField(), help_text="Each answer, with its label.")
    answer = serializers.CharField(help_text="The one given, or else the likelier one, which then counts.")


class ImportPreviewSerializer(Shape):
    rows = PlannedRowSerializer(many=True)
    questions = ImportQuestionSerializer(many=True)
    notes = serializers.ListField(child=serializers.CharField())
    fingerprint = serializers.CharField()


class ImportedRowSerializer(ListedRowSerializer):
    entrant = serializers.IntegerField(source="entrant.pk")


class ImportSerializer(Shape):
    rows = ImportedRowSerializer(many=True, help_text="Those that were new or changed.")
    questions = ImportQuestionSerializer(many=True)
    notes = serializers.ListField(child=serializers.CharField())


class SubstitutionSerializer(Shape):
    leaving = PersonSerializer(default=None, allow_null=True, help_text="Null if a team gains its partner.")
    joining = PersonSerializer(default=None, allow_null=True, help_text="Null if a team loses a partner.")


class AttendanceSerializer(Shape):
    entrants = serializers.ListField(child=whole(), max_length=10_000)
    attendance = serializers.ChoiceField(Entrant.Attendance.choices)


class ClosedCheckInSerializer(Shape):
    no_shows = serializers.IntegerField()
