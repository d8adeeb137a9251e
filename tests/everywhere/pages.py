"""The links and forms in a page."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urljoin

LINKS = ("href", "src", "action", "formaction", "hx-get", "hx-post")


@dataclass
class Form:
    method: str
    address: str
    #: Values by name, as the page offers them. Of several choices or buttons, the first is taken.
    fields: dict[str, str] = field(default_factory=dict)
    #: The type of each field, such as "date" or "select".
    kinds: dict[str, str] = field(default_factory=dict)
    #: The name and value of each button that has them.
    buttons: list[tuple[str, str]] = field(default_factory=list)
    #: What a browser sends if nothing is touched.
    sent: dict[str, list[str]] = field(default_factory=dict)


class Page(HTMLParser):
    def __init__(self, address, html):
        super().__init__()
        self.address, self.source, self.links, self.forms = address, html, [], []
        self._form = self._select = self._text = None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        self.links += [(key, found[key] or "") for key in LINKS if key in found]
        if tag == "form":
            method = "POST" if "hx-post" in found else found.get("method", "get").upper()
            target = found.get("hx-post") or found.get("action") or ""
            self._form = Form(method, urljoin(self.address, target).partition("#")[0])
            self.forms.append(self._form)
        elif self._form and "disabled" not in found:
            self._add_control(tag, found)
            self._add_sent(tag, found)

    def _add_sent(self, tag, found):
        name, sent = found.get("name"), self._form.sent
        if tag == "option" and self._select and ("selected" in found or self._select not in sent):
            sent[self._select] = [found.get("value") or ""]
        elif tag == "textarea":
            self._text = sent[name] = [""]
        elif tag == "input" and name and "checked" in found:
            sent.setdefault(name, []).append(found.get("value", "on"))
        elif tag == "input" and name and found.get("type") not in ("checkbox", "radio", "file"):
            sent.setdefault(name, []).append(found.get("value") or "")

    def handle_data(self, data):
        if self._text:
            self._text[0] += data.removeprefix("\n")

    def _add_control(self, tag, found):
        name, value, fields = found.get("name"), found.get("value") or "", self._form.fields
        if tag == "option" and self._select and ("selected" in found or not fields[self._select]):
            fields[self._select] = value
        elif tag == "button" and name:
            self._form.buttons.append((name, value))
        elif tag in ("input", "select", "textarea") and name and name != "csrfmiddlewaretoken":
            kind = self._form.kinds[name] = found.get("type", tag)
            self._select = name if tag == "select" else None
            if kind == "checkbox":
                value = value or "on"
            if "checked" in found or (name not in fields and kind not in ("checkbox", "file")):
                fields[name] = value

    def handle_endtag(self, tag):
        self._text = None
        if tag == "form":
            self._form = None
