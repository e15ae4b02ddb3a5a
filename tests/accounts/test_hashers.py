from config import settings as real
from games.accounts.models import Player
from tests.support.play import account


def test_the_sites_own_settings_store_passwords_with_argon2id(api, settings):
    settings.PASSWORD_HASHERS = real.PASSWORD_HASHERS
    account("Alice")
    assert Player.objects.get().password.startswith("argon2$argon2id$v=19$m=19456,t=2,p=1$")
    assert api.sign_in("Alice").get("/me").status_code == 200
