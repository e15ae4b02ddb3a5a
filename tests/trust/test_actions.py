from games.moderation.models import Decision, Measure
from games.runs.actions.starting import start_practice
from games.runs.models import Run, Verdict
from tests.support.play import account, detour, play, play_daily
from tests.support.sockets import RunClient
from tests.support.staff import listed


def test_a_bot_is_held_off_the_leaderboard_and_told_why(api):
    bot = api.sign_up("Robot")
    run = play(bot.start(), solve=4, move_ms=1)
    play_daily(account("Petra"), solve=4, move_ms=250)

    assert listed() == ["Petra"]
    told = bot.get(f"/runs/{run.id}").json()
    assert told["verdict"] == "held"
    assert "4 of 4 puzzles" in told["verdict_reason"]
    assert Decision.objects.get().measure == Measure.HOLD


def test_a_guests_held_run_stays_held_after_signing_up(api):
    guest = api.guest()
    play(guest.start(), solve=4, move_ms=1)
    guest.sign_up("Robot")
    assert listed() == []


def test_the_host_can_let_bots_rank(api, settings):
    settings.FEWEST_HOLD_SUSPECT_RUNS = False
    play_daily(account("Robot"), solve=4, move_ms=1)
    assert listed() == ["Robot"]


def test_practice_is_not_checked(api):
    run = play(start_practice(account("Robot"), "tower"), solve=4, move_ms=1)
    assert run.verdict == Verdict.NONE


def test_moves_that_arrive_together_after_a_reconnect_are_not_held(site, clock):
    player = site.api.sign_up("Petra")
    run = player.start("die")
    for _ in range(5):
        with RunClient(player, run["id"]) as socket:
            socket.command("next")
        clock.shift(600)
        with RunClient(player, run["id"]) as socket:
            socket.moves(detour("die", socket.run["puzzle"]) * 3 + socket.best_line())
    assert listed(game="die") == ["Petra"]


def test_a_bot_on_a_real_socket_is_held(site):
    bot = site.api.sign_up("Robot")
    socket = site.connect(bot, bot.start())
    while socket.run["phase"] == "ready" and socket.run["number"] < 30:
        socket.solve_next()
    socket.command("resign")
    assert Run.objects.get().verdict == Verdict.HELD
