from django.urls import path

from tournaments.views import accounts, jobs, settings

app_name = "tournaments"

urlpatterns = [
    path("manage/t/<int:tournament>/settings/", settings.tournament_settings, name="tournament_settings"),
    path("manage/t/<int:tournament>/delete/", settings.delete_tournament, name="delete_tournament"),
    path("manage/e/<int:event>/settings/", settings.event_settings, name="event_settings"),
    path("manage/e/<int:event>/delete/", settings.delete_event, name="delete_event"),
    path("sign-in/", accounts.sign_in, name="sign_in"),
    path("sign-out/", accounts.sign_out, name="sign_out"),
    path("manage/t/<int:tournament>/jobs/<uuid:job_id>/", jobs.job, name="job"),
]
