from django.urls import path

from api.views import events, games, index, standings
from hall.live.sharing import shared

app_name = "api"

urlpatterns = [
    path("schema/", index.Schema.route(), name="schema"),
    path("events/", events.Events.route(), name="events"),
    path("events/<int:event>/standings/", standings.EventStandings.route(shared), name="standings"),
    path("events/<int:event>/games/", games.EventGames.route(), name="games"),
    path("games/<uuid:game>/", games.OneGame.route(), name="game"),
    path("games/<uuid:game>/reports/", games.Reports.route(), name="reports"),
    path("<path:rest>", index.NoSuchRoute.route(), name="no_such_route"),
]
