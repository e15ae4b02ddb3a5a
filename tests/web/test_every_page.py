"""Every page is checked by axe-core: beside its feature's tests, or else here."""

from datetime import timedelta

from django.urls import resolve

from frontend.urls import urlpatterns
from games.accounts.models import Player
from games.races.models import RACE_LENGTH
from tests.support import rooms
from tests.support.browser import overflow, sign_in, small_targets, violations_in_either_theme
from tests.support.play import account, play_daily
from tests.support.staff import moderator

CHECKED_ELSEWHERE = {
    "play/test_pages.py": {"home", "how-to-play", "lesson", "play", "offline"},
    "test_accounts.py": {
        *("account", "delete-account", "profile", "reset-confirm", "result"),
        *("sign-out", "sign-up", "tokens"),
    },
    "test_forms_in_browser.py": {"go-on"},
    "test_admin.py": {"report-player"},
    "test_archive.py": {"archive", "archive-day", "same-set"},
    "test_leaderboards.py": {
        *(
            "leaderboard",
            "league",
            "league-delete",
            "league-invite",
            "league-leaderboard",
            "leagues",
        ),
    },
    "test_races.py": {"race", "races", "room"},
    "reminders/test_browser.py": {"reminder"},
    "test_review.py": {"review"},
    "trust/test_browser.py": {"appeal"},
    "recaps/test_browser.py": {"division", "recap"},
    "training/test_browser.py": {"theme", "training"},
    "accounts/test_privacy_in_browser.py": {"privacy"},
    "curation/test_league_browser.py": {
        *("league-sets", "league-set", "league-new-set", "league-import", "league-new-puzzle"),
        *("league-edit-puzzle", "league-delete-set"),
    },
    "events/test_browser.py": {"event", "event-new", "event-settings", "events", "league-events"},
    "events/test_class_in_browser.py": {
        *("gradebook", "event-results", "day-results", "members-run"),
        *("series", "series-new", "series-edit", "series-delete"),
    },
    "rosters/test_browser.py": {
        *("roster", "roster-read", "roster-cards", "roster-renew", "pupil", "pupil-delete"),
        *("card", "take-over"),
    },
    "providers/test_browser.py": {"provider-sign-up"},
    "devices/test_browser.py": {"devices"},
    "leaderboards/test_other_sites.py": {"embed", "league-embed"},
    "site/test_browser.py": {"page-about", "page-privacy", "join"},
    "factors/test_browser.py": {
        *("factors", "add-passkey", "passkey", "second-factor"),
        *("authenticator-app", "recovery-codes"),
    },
    "staff/test_browser.py": {"report-event", "report-series", "report-league"},
}
# These answer with a redirect or a file.
NOT_PAGES = {
    *("check", "close-recap", "recap-picture", "reports-seen", "run-picture", "train"),
    *("download-data", "revoke-token", "revoke-tokens", "service-worker.js", "start"),
    *(
        "leaderboards",
        "league-leave",
        "league-let-in",
        "league-workbook",
        "league-remove",
        "league-replace-invite",
        "league-sheet",
    ),
    *("reminder-calendar", "reminder-device", "stop-other-reminders", "stop-reminder"),
    *("unsubscribe", "choose-language", "script-catalogue"),
    *("provider-sign-in", "openid_connect_callback", "prove-by-provider", "send-verification"),
    *("link-provider", "unlink-provider"),
    *("end-device", "end-other-devices"),
    *("winners", "game-winners", "league-embedding"),
    *("dismiss-announcement", "logo", "manifest", "robots", "site-preview", "sitemap"),
    *("passkey-sign-in", "show-passkey", "recovery-file"),
    "account_login",  # A second name for "sign-in".
    *("event-clock", "event-delete", "event-start", "roster-add"),
    *("gradebook-csv", "gradebook-xlsx"),
    *("league-standings", "league-co-owners", "league-approval", "league-requests"),
    *("league-withdraw", "league-save-import", "league-check-puzzle", "league-look-at-set"),
    *("league-go-from-set", "league-export-set", "league-test-set", "league-edit-set"),
    "league-copy-set",
    *("find-race", "ghost", "join-room", "leave-room", "practice-from", "race-csv", "rematch"),
    *(
        "end-race",
        "race-workbook",
        "readmit-to-lobby",
        "remove-from-lobby",
        "room-qr",
        "start-race",
    ),
}
CHECKED_HERE = [
    "/terms",
    *("/sign-in", "/reset", "/account/name", "/account/password", "/account/email", "/docs/api"),
    *("/archive/die", "/report/run/{run}", "/races/{code}/screen", "/races/{code}/1"),
    *("/account/confirm", "/account/providers", "/verify/lapsed"),
]


def test_no_page_goes_unchecked():
    routes = {pattern.name or str(pattern.pattern) for pattern in urlpatterns}
    here = {resolve(path).url_name for path in CHECKED_HERE}
    assert routes == NOT_PAGES.union(here, *CHECKED_ELSEWHERE.values())


def test_the_remaining_pages_are_accessible_and_fit_a_phone(page, site, clock):
    code, players = rooms.open_room(site.api, ["Ada", "W" * 20])
    rooms.start_race(code, players, clock)
    clock.shift(RACE_LENGTH + timedelta(seconds=5))
    run = play_daily(Player.objects.get(name="W" * 20), solve=1)
    sign_in(page, Player.objects.get(name="Ada"))
    for path in [*CHECKED_HERE, "/nowhere"]:
        answer = page.goto(path.format(code=code, run=run.id))
        assert answer.status == (404 if path == "/nowhere" else 200), path
        faults = (violations_in_either_theme(page), small_targets(page), overflow(page)[0])
        assert faults == ([], [], 0), path


def test_headings_fit_the_narrowest_phone(new_page):
    page, run = new_page(viewport={"width": 320, "height": 568}), play_daily(account("W" * 20))
    sign_in(page, moderator())
    admin = [f"/admin/games/player/{run.player_id}/", f"/admin/games/run/{run.pk}/"]
    for path in ["/games/tower/lesson", f"/players/{run.player.name}", *admin]:
        assert page.goto(path).status == 200, path
        cut_off = page.locator("h1").evaluate("(h1) => h1.scrollWidth - h1.clientWidth")
        assert (overflow(page)[0], cut_off) == (0, 0), path


def test_the_whole_menu_fits_the_narrowest_window_that_shows_it(new_page, settings):
    page = new_page(viewport={"width": 992, "height": 640})
    sign_in(page, account("W" * 20))
    for language, _name in settings.LANGUAGES:
        Player.objects.update(language=language)
        page.goto("/about")
        page.evaluate("document.fonts.ready")
        links = page.locator(".site-menu a:visible")
        lines = links.evaluate_all("""(all) => all.map((link) => {
          const text = document.createRange();
          text.selectNodeContents(link);
          return text.getClientRects().length;
        })""")
        assert (set(lines), overflow(page)[0]) == ({1}, 0), language
