"""Sending a page's forms as a browser would, through Django's test client."""

from copy import deepcopy
from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urljoin

from django.test import Client


@dataclass
class Form:
    """One way to send a form: its fields as they were rendered, and one of its buttons."""

    page: str
    action: str
    fields: dict[str, list[str]] = field(default_factory=dict)
    button: str = ""

    def filled(self, **typed):
        fields = {**self.fields, **{name: [value] for name, value in typed.items()}}
        return Form(self.page, self.action, fields, self.button)

    def send(self, client, **headers):
        headers = {"Origin": "http://testserver", "Referer": self.page, **headers}
        for values in self.fields.values():
            for upload in filter(lambda value: hasattr(value, "seek"), values):
                upload.seek(0)
        return client.post(self.action, self.fields, headers=headers)


class _Reader(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.page, self.forms, self.buttons = page, {}, []
        self.form = self.button = self.select = self.text_area = None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        owner, name = given.get("form") or self.form, given.get("name")
        if tag == "form":
            self.form = given.get("id") or object()
            self._owner(self.form).update(given)
        elif owner is None or "disabled" in given:
            return
        elif tag == "button" and given.get("type", "submit") == "submit":
            self.button = {**given, "owner": owner, "text": given.get("aria-label", "")}
            self.buttons.append(self.button)
        elif tag == "option" and self.select is not None:
            if not self.select or "selected" in given:
                self.select[:] = [given.get("value", "")]
        elif name and tag in ("input", "select", "textarea"):
            self._add_field(tag, given, self._owner(owner)["fields"].setdefault(name, []))

    def _add_field(self, tag, given, values):
        if tag == "select":
            self.select = values
        elif tag == "textarea":
            self.text_area = values
            values.append("")
        elif given.get("type") in ("checkbox", "radio"):
            values.extend([given.get("value", "on")] if "checked" in given else [])
        elif given.get("type") != "file":
            values.append(given.get("value") or "")

    def _owner(self, key):
        return self.forms.setdefault(key, {"fields": {}})

    def handle_data(self, text):
        if self.button and "aria-label" not in self.button:
            self.button["text"] += text
        elif self.text_area is not None:
            self.text_area[-1] += text.removeprefix("\n")

    def handle_endtag(self, tag):
        if tag in ("form", "button", "select", "textarea"):
            setattr(self, tag.replace("textarea", "text_area"), None)


def forms_on(response, footer=False):
    """Each button that sends a POST from the page. The footer's are the same on all."""
    page = response.wsgi_request.get_full_path()
    reader = _Reader(page)
    reader.feed(response.text if footer else response.text.partition('<footer class="site-')[0])
    found = []
    for button in reader.buttons:
        form = reader.forms[button["owner"]]
        if button.get("formmethod", form.get("method")) == "post":
            action = urljoin(page, button.get("formaction") or form.get("action") or "")
            own = {button["name"]: [button.get("value", "")]} if "name" in button else {}
            text = " ".join(button["text"].split())
            found.append(Form(page, action.partition("#")[0], {**form["fields"], **own}, text))
    return found


def form_on(response, button):
    return next(form for form in forms_on(response) if button in form.button)


def new_browser(player=None):
    client = Client(enforce_csrf_checks=True)
    if player:
        client.force_login(player)
    return client


def lose_answer(client, form):
    """Send the form, as a first tap does when a second one cancels it."""
    before = deepcopy(client.cookies)
    response = form.send(client)
    client.cookies = before
    return response
