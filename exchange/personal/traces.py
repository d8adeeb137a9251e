"""Finding a player outside their own record: in past results, and in what people wrote."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from django.db.models import Model, Q, QuerySet

from exchange.archives.contents import PARTS
from seeding.models import ImportedResult
from seeding.ratings.services.name_matches import identifier, identity_of, imported_names
from tournaments.entries.services.players import entries_of
from tournaments.models import Job, Player, Tournament

#: The fields in which a name may have been written, by model.
FREE_TEXT = {
    "tournaments.tournament": ("announcement",),
    "tournaments.entrant": ("note", "team_name"),
    "tournaments.auditentry": ("actor", "written"),
    "tournaments.answer": ("text",),
    "hall.screen": ("name",),
    "scoring.device": ("name",),
    "scoring.report": ("actor", "reason"),
}


class Mentions:
    """Finds `words` in a text, but not within one of `others`: a longer name, or a numbered namesake."""

    def __init__(self, words: Iterable[str], others: Iterable[str] = ()) -> None:
        own = {word for word in words if word}
        self._own = {word.casefold() for word in own}
        longer = {other for other in others if any(word in other.casefold() for word in self._own)}
        self._others = {other.casefold() for other in longer} - self._own
        choices = "|".join(map(re.escape, sorted(own | longer, key=len, reverse=True)))
        self._pattern = re.compile(rf"(?<!\w)(?:{choices})(?!\w)" if own else "(?!)", re.IGNORECASE)

    def are_in(self, text: str) -> bool:
        return any(found.casefold() not in self._others for found in self._pattern.findall(text))

    def replace(self, text: str, alias: str) -> str:
        return self._pattern.sub(
            lambda found: found[0] if found[0].casefold() in self._others else alias, text
        )


def tournaments_about(player: Player) -> QuerySet[Tournament]:
    """The organisation's, since a log outlives an entry, and the rehearsals of anyone who works on them."""
    own = Tournament.objects.filter(organisation=player.organisation_id)
    rehearsals = Q(practice=True, roles__user__in=own.values("roles__user"))
    return Tournament.objects.filter(pk__in=Tournament.objects.filter(Q(pk__in=own) | rehearsals)).order_by(
        "pk"
    )


def past_names(player: Player) -> set[str]:
    """The spellings in imported results that are taken to be this player."""
    identify = identifier(player.organisation, {player.pk})
    return {name for name in imported_names(player.organisation) if identify(name) == identity_of(player.pk)}


def past_results(player: Player, names: Collection[str]) -> QuerySet[ImportedResult]:
    results = ImportedResult.objects.filter(past_event__source__organisation=player.organisation_id)
    return results.filter(Q(name__in=names) | Q(partner__in=names))


def mentions_of(player: Player, spellings: Iterable[str] = ()) -> Mentions:
    entries = list(entries_of(player))
    words = [player.name, player.email, player.phone, *past_names(player), *spellings]
    words += [each.team_name for each in entries]
    words += player.applications.values_list("name", flat=True)
    others = player.organisation.players.exclude(pk=player.pk)
    namesakes = set(map(str, entries_of(*others.filter(name__iexact=player.name)))) - set(map(str, entries))
    return Mentions(words, [*others.values_list("name", flat=True), *namesakes])


def texts_with(
    mentions: Mentions, tournaments: Iterable[Tournament]
) -> Iterator[tuple[QuerySet[Any], str, str]]:
    """Each as its row, its field and its text."""
    ids = [tournament.pk for tournament in tournaments]
    places: list[tuple[type[Model], str, tuple[str, ...]]] = [(Job, "tournament", ("title", "error"))]
    places += [(PARTS[label].model, PARTS[label].paths, names) for label, names in FREE_TEXT.items()]
    for model, path, names in places:
        rows = model._base_manager.filter(**{f"{path}__in": ids}).order_by("pk")
        for pk, *texts in rows.values_list("pk", *names):
            for name, text in zip(names, texts, strict=True):
                if mentions.are_in(text):
                    yield model._base_manager.filter(pk=pk), name, text
