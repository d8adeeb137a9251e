"""Who is calling: a token, a signed-in browser, or the public."""

from dataclasses import dataclass

from django.contrib.auth.models import AnonymousUser, User
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed, NotAuthenticated

from api.models import Token
from api.services.tokens import limited, use_token
from tournaments.access import Rights, rights_of, tournaments_of
from tournaments.models import Tournament
from tournaments.services.transactions import Actor


class HashedTokenAuthentication(TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, Token]:
        token = use_token(key)
        if token is None:
            raise AuthenticationFailed(_("This token is not known here. It may have been revoked."))
        return token.user, token


@dataclass(frozen=True)
class Caller:
    user: User | AnonymousUser
    token: Token | None = None

    @property
    def account(self) -> User:
        if not isinstance(self.user, User):
            raise NotAuthenticated
        return self.user

    @property
    def actor(self) -> Actor:
        actor = Actor.of(self.account)
        return Actor(f"{actor.name} ({self.token})", actor.user) if self.token else actor

    @property
    def only_tournament(self) -> int | None:
        return self.token.tournament_id if self.token else None

    @property
    def has_whole_account(self) -> bool:
        as_organiser = self.token is None or self.token.role == Token.Role.ORGANISER
        return self.user.is_authenticated and as_organiser and self.only_tournament is None

    def rights_in(self, tournament: Tournament) -> Rights:
        if self.only_tournament not in (None, tournament.pk):
            return Rights()
        rights = rights_of(self.user, tournament)
        return limited(rights, self.token.role) if self.token else rights

    def visible_tournaments(self) -> QuerySet[Tournament]:
        published = Tournament.objects.filter(published=True)
        if not isinstance(self.user, User):
            return published
        own = tournaments_of(self.user)
        if self.only_tournament:
            own = own.filter(pk=self.only_tournament)
        return published | Tournament.objects.filter(pk__in=own)
