"""Calling the API as a program would."""

from rest_framework.test import APIClient

from api.services.tokens import make_token


class Client(APIClient):
    """Its paths are relative to the API's root."""

    def generic(self, method, path, *arguments, **options):
        return super().generic(method, path if "/api/" in path else f"/api/v1/{path}", *arguments, **options)

    def ok(self, method, path, body=None):
        """The body of an answer that must be a success."""
        response = getattr(self, method)(path, body)
        assert response.status_code in (200, 201, 204), response.content
        return response.json() if response.content else None

    def every(self, path):
        """All the pages of a list."""
        page = self.ok("get", path)
        return page["results"] + (self.every(page["next"]) if page["next"] else [])


def api_client(user=None, **scope):
    client = Client(enforce_csrf_checks=True)
    if user:
        client.credentials(HTTP_AUTHORIZATION=f"Token {make_token(user, 'Script', **scope)}")
    return client
