"""Filling in a page's form through the test client, as a browser would."""

from tests.everywhere.pages import Page


class OpenForm:
    """The form on the page at `address` that has the field `having`. It stays as it was when opened."""

    def __init__(self, client, address, having, html=None):
        html = html or client.get(address).text
        self.client = client
        self.form = next(each for each in Page(address, html).forms if having in each.kinds)

    def send(self, changes=None, **named):
        """None takes a tick away."""
        data = {**self.form.sent, **(changes or {}), **named}
        return self.client.post(self.form.address, {k: v for k, v in data.items() if v is not None})
