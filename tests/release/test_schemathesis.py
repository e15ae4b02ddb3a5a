"""Generated requests, good and bad, meet no 500 and no answer that breaks the schema."""

import subprocess
import sys
from pathlib import Path

import pytest

from games.accounts.models import Player
from games.runs.actions.starting import start_practice
from tests.support.play import play, play_daily

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,"
CHECKS += "response_schema_conformance"
FAREWELLS = "^(sign_out|delete_me)$"


def configuration(run, room, league):
    """Real ids for most requests, so that they get past the 404s."""
    known = {
        "game": ["tower", "die"],
        "date": ["today", "2026-12-24", "2026-12-25"],
        "board": ["today", "2026-12-24", "2026-W52", "2026-12", "all-time", "best"],
        "run_id": run,
        "code": [room],
        "league_id": [league],
    }
    lines = [f"[dictionaries.{name}]\nvalues = {values!r}" for name, values in known.items()]
    lines += ["[parameters]"]
    lines += [f'"path.{name}" = {{ dictionary = "{name}", probability = 0.8 }}' for name in known]
    return "\n".join(lines)


@pytest.mark.parametrize(
    "selection", ["--exclude-operation-id-regex", "--include-operation-id-regex"]
)
def test_the_api_keeps_to_its_schema(site, clock, settings, tmp_path, selection):
    settings.FEWEST_RATE_LIMITS = False
    clock.shift(-24 * 3600)
    ada = site.api.sign_up("Ada")
    player = Player.objects.get()
    runs = [play_daily(player, "tower", solve=2), play_daily(player, "die", solve=5)]
    clock.shift(24 * 3600)
    runs += [
        play_daily(player, solve=1),
        play(start_practice(player, "die"), solve=1, resign=False),
    ]
    room = ada.post("/rooms", {"game": "tower"}).json()["code"]
    league = ada.post("/leagues", {"name": "Club"}).json()["id"]
    (tmp_path / "schemathesis.toml").write_text(configuration([r.pk for r in runs], room, league))

    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{site.url}/api/v1/schema"]
    command += ["--checks", CHECKS, "--header", f"Authorization: Bearer {ada.token}"]
    command += ["--seed", "1", "--max-examples", "30", "--phases", "coverage,fuzzing"]
    command += ["--suppress-health-check", "all", "--request-timeout", "60", selection, FAREWELLS]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=900)

    assert result.returncode == 0, result.stdout + result.stderr
