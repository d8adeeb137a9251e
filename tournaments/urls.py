from django.urls import path

from tournaments.views import accounts, jobs

app_name = "tournaments"

urlpatterns = [
    path("sign-in/", accounts.sign_in, name="sign_in"),
    path("sign-out/", accounts.sign_out, name="sign_out"),
    path("manage/t/<int:tournament>/jobs/<uuid:job_id>/", jobs.job, name="job"),
]
