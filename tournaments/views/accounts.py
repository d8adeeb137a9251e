"""Signing in and out."""

from django.contrib.auth.views import LoginView, LogoutView

from tournaments import access

sign_in = access.anyone(
    LoginView.as_view(template_name="tournaments/accounts/sign_in.html", redirect_authenticated_user=True)
)
sign_out = access.anyone(LogoutView.as_view())
