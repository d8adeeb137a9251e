from django.urls import path

from tournaments.views import accounts, jobs, settings, staff

app_name = "tournaments"

urlpatterns = [
    path("manage/t/<int:tournament>/settings/", settings.tournament_settings, name="tournament_settings"),
    path("manage/t/<int:tournament>/delete/", settings.delete_tournament, name="delete_tournament"),
    path("manage/e/<int:event>/settings/", settings.event_settings, name="event_settings"),
    path("manage/e/<int:event>/delete/", settings.delete_event, name="delete_event"),
    path("sign-in/", accounts.sign_in, name="sign_in"),
    path("sign-out/", accounts.sign_out, name="sign_out"),
    path("sign-in/<int:user_id>/<str:token>/", accounts.sign_in_by_link, name="sign_in_by_link"),
    path("recover/<str:uidb64>/<str:token>/", accounts.recover, name="recover"),
    path("invitations/<str:token>/", accounts.invitation, name="invitation"),
    path("manage/account/", accounts.account, name="account"),
    path("manage/accounts/", staff.accounts, name="accounts"),
    path("manage/accounts/<int:user_id>/", staff.change_account, name="change_account"),
    path("manage/invitations/<int:number>/withdraw/", staff.withdraw_invitation, name="withdraw_invitation"),
    path("manage/t/<int:tournament>/staff/", staff.staff, name="staff"),
    path("manage/t/<int:tournament>/staff/<int:role_id>/", staff.role, name="role"),
    path(
        "manage/t/<int:tournament>/invitations/<int:number>/withdraw/",
        staff.withdraw_staff_invitation,
        name="withdraw_staff_invitation",
    ),
    path("manage/t/<int:tournament>/jobs/<uuid:job_id>/", jobs.job, name="job"),
]
