from tests.support.api import refusal
from tests.support.pages import visiting_as, who
from tests.support.play import account


def test_only_the_token_that_signs_out_dies(api):
    first, second = api.sign_up("Alice"), api.sign_in("Alice")
    assert first.delete("/sessions/current").status_code == 204
    assert refusal(first.get("/me")) == (401, "unknown_caller")
    assert second.get("/me").status_code == 200


def test_only_that_tokens_sockets_close(site):
    first, second = site.api.sign_up("Alice"), site.api.sign_in("Alice")
    closing = site.connect(first, first.start("tower"))
    staying = site.connect(second, second.start("tower", "practice"))
    first.delete("/sessions/current")
    assert closing.close_code() == 4401
    assert staying.command("next")["phase"] == "playing"


def test_an_unknown_caller_is_refused(api):
    assert refusal(api.delete("/sessions/current")) == (401, "unknown_caller")


def test_a_cookie_signs_out_with_the_csrf_token_only(api):
    client = visiting_as(account("Alice"), enforce_csrf_checks=True)
    assert refusal(client.delete("/api/v1/sessions/current")) == (403, "not_allowed")
    client.get("/account")
    headers = {"X-CSRFToken": client.cookies["csrftoken"].value}
    assert client.delete("/api/v1/sessions/current", headers=headers).status_code == 204
    assert who(client) is None
