import pytest

from config.providers import openid_providers

GOOD = {"ISSUER": "https://id.example/realm/", "CLIENT_ID": "fewest", "CLIENT_SECRET": "hush"}


def read(monkeypatch, **parts):
    for part, value in (GOOD | parts).items():
        monkeypatch.setenv(f"FEWEST_OIDC_MY_SCHOOL_{part}", value)
    return openid_providers()


def test_a_provider_is_named_by_its_variables(monkeypatch):
    [plain] = read(monkeypatch, NAME="", CLIENT_ID=" fewest\r")
    assert (plain["provider_id"], plain["name"]) == ("my-school", "My School")
    assert plain["client_id"] == "fewest"
    assert plain["settings"]["server_url"] == "https://id.example/realm"
    assert read(monkeypatch, NAME="Lycée Hoche")[0]["name"] == "Lycée Hoche"


@pytest.mark.parametrize(
    ("part", "value"),
    [
        ("CLIENT_SECRET", ""),
        ("SECRET", "hush"),
        ("AUTH_METHOD", "basic"),
        *(
            ("ISSUER", url)
            for url in ("id.example", "http://id.example", "https://", "https://a:b")
        ),
    ],
)
def test_a_bad_variable_stops_start_up_with_its_name(monkeypatch, part, value):
    with pytest.raises(SystemExit, match=f"^FEWEST_OIDC_MY_SCHOOL_{part} ") as refusal:
        read(monkeypatch, **{part: value})
    assert "hush" not in str(refusal.value)
