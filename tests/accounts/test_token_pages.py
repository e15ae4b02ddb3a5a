from games.accounts.actions.credentials import issue_token
from games.accounts.models import Token
from tests.support.api import PASSWORD, Api
from tests.support.pages import words
from tests.support.play import account


def works(secret):
    return Api(token=secret).get("/me").status_code == 200


def test_a_token_is_shown_once_and_listed_by_its_label(laptop):
    fields = {"label": "<i>bot</i>", "current_password": PASSWORD}
    secret = laptop.post("/account/tokens", fields, follow=True).context["secret"]
    assert works(secret)
    listed = laptop.get("/account/tokens").text
    assert "&lt;i&gt;bot" in listed
    assert secret not in listed


def test_one_token_or_all_can_be_revoked(alice, laptop):
    secrets = [issue_token(alice) for _ in range(3)]
    laptop.post(f"/account/tokens/{Token.objects.order_by('pk')[0].pk}/revoke")
    assert [works(secret) for secret in secrets] == [False, True, True]
    laptop.post("/account/tokens/revoke")
    assert not any(works(secret) for secret in secrets)


def test_another_players_token_is_out_of_reach(laptop):
    secret = issue_token(account("Bob"))
    for path in (f"{Token.objects.get().pk}/revoke", f"{10**30}/revoke", "revoke"):
        assert laptop.post(f"/account/tokens/{path}").status_code == 302
    assert works(secret)


def test_a_device_left_signed_in_is_not_enough_to_make_a_token(laptop):
    page = laptop.post("/account/tokens", {"label": "mine now", "current_password": "wrong"})
    assert "That is not your password" in words(page)
    assert not Token.objects.exists()
