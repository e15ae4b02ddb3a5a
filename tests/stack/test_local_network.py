import re
from datetime import datetime, timedelta
from io import StringIO

import segno

from tests.stack.clocked import ClockedWeb
from tests.stack.visitor import Visitor

# The instant at which each day opens in Sydney, and its length in hours.
DAYS = {
    "2026-10-03": ("2026-10-02T14:00:00Z", 24),
    "2026-10-04": ("2026-10-03T14:00:00Z", 23),
    "2026-10-05": ("2026-10-04T13:00:00Z", 24),
    "2027-04-03": ("2027-04-02T13:00:00Z", 24),
    "2027-04-04": ("2027-04-03T13:00:00Z", 25),
    "2027-04-05": ("2027-04-04T14:00:00Z", 24),
}


def test_a_class_plays_on_a_laptops_address_across_sydneys_clock_changes():
    settings = {"FEWEST_TIME_ZONE": "Australia/Sydney", "PYTHONIOENCODING": "utf-8"}
    with ClockedWeb("2026-10-02T12:00:00Z", settings, "--host", "0.0.0.0") as web:
        origin = re.search(r"Fewest is at (http://[\d.]+:\d+)/", web.log)[1]
        assert "0.0.0.0" not in origin
        if "127.0.0.1" not in origin:  # A machine with no network has nothing to show.
            segno.make_qr(f"{origin}/").terminal(code := StringIO(), compact=True)
            assert code.getvalue() in web.log
        with Visitor(origin, web.port) as pupil:
            pupil.sign_up("Matilda")
            for streak, (day, (opens, hours)) in zip([1, 2, 3] * 2, DAYS.items(), strict=True):
                web.move_to(opens)
                run = pupil.play_daily()
                assert (run["day"], run["phase"], run["score"]) == (day, "finished", 2)
                assert pupil.get("/api/v1/me").json()["games"]["tower"]["streak"] == streak
                ends = datetime.fromisoformat(opens) + timedelta(hours=hours)
                web.move_to((ends - timedelta(minutes=5)).isoformat())
                today = pupil.get("/api/v1/games/tower/days/today").json()
                assert (today["day"], datetime.fromisoformat(today["ends_at"])) == (day, ends)
        with Visitor("http://elsewhere.example", web.port) as stranger:
            assert stranger.get("/").status_code == 400
