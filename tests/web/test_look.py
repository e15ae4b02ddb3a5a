"""The typeface, and each game's colours, as docs/look.md describes them."""

from django.urls import reverse
from playwright.sync_api import expect
from pytest_django.asserts import assertContains

from games.engine.rules import GAMES
from tests.support.pages import visiting_as
from tests.support.play import account, play_daily

GROUNDS = ("paper", "surface", "sunken", "accent-soft")
LEAST_CONTRAST = {
    **{(text, ground): 4.5 for text in ("ink", "muted", "accent") for ground in GROUNDS},
    **{(text, ground): 4.5 for text in ("danger", "gold-ink") for ground in GROUNDS[:3]},
    **{("on-metal", metal): 4.5 for metal in ("gold", "silver", "bronze")},
    ("on-accent", "accent"): 4.5,
    ("on-key", "key"): 4.5,
    ("on-bold", "bold"): 4.5,
    ("on-bold", "bold-deep"): 4.5,
    ("gold", "bold-deep"): 4.5,
    ("gold", "bold"): 3,
    ("line-strong", "surface"): 3,
}
# A canvas turns any way of writing a colour into its red, green and blue.
COLOURS = """([game, tokens]) => {
    if (game) document.body.dataset.game = game;
    else delete document.body.dataset.game;
    const canvas = document.createElement("canvas").getContext("2d");
    return Object.fromEntries(tokens.map((token) => {
        canvas.fillStyle = getComputedStyle(document.body).getPropertyValue(`--${token}`);
        canvas.fillRect(0, 0, 1, 1);
        return [token, [...canvas.getImageData(0, 0, 1, 1).data.slice(0, 3)]];
    }));
}"""


def colours(page, game):
    return page.evaluate(COLOURS, [game, [token for pair in LEAST_CONTRAST for token in pair]])


def contrast(*pair):
    def luminance(colour):
        shares = [value / 255 for value in colour]
        r, g, b = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
        return 0.2126 * r + 0.7152 * g + 0.0722 * b

    darker, lighter = sorted(map(luminance, pair))
    return (lighter + 0.05) / (darker + 0.05)


def test_a_page_about_one_game_names_it_on_its_body(db):
    player = account("Ada")
    run, client = play_daily(player, "die", solve=5), visiting_as(player)
    for path in [
        *(reverse(name, args=[run.id]) for name in ("result", "review")),
        *("/leaderboards/die/today", "/training/die", "/archive/die", "/players/Ada?game=die"),
    ]:
        assertContains(client.get(path), '<body class="" data-game="die">', msg_prefix=path)
    for path in ("/", "/races", "/how-to-play", "/account"):
        assertContains(client.get(path), '<body class="">', msg_prefix=path)


def test_text_is_legible_in_every_games_colours(page):
    page.goto("/sign-in")
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        palettes = {game: colours(page, game) for game in (None, "unknown", *GAMES)}
        assert [
            (scheme, game, text, ground)
            for game, palette in palettes.items()
            for (text, ground), least in LEAST_CONTRAST.items()
            if contrast(palette[text], palette[ground]) < least
        ] == []
        accents = {game: tuple(palette["accent"]) for game, palette in palettes.items()}
        assert accents["unknown"] == accents[None]
        assert len({accents[None], accents["tower"], accents["die"]}) == 3


def test_accented_letters_are_fetched_only_when_shown_and_figures_line_up(page):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url.rpartition("/")[2]))

    def fonts_after_showing(text):
        line = page.locator(".today__next")
        line.evaluate("(line, text) => line.append(text)", text)
        expect(line).to_contain_text(text)
        page.evaluate("document.body.offsetWidth && document.fonts.ready.then(() => true)")
        return sorted(name for name in fetched if name.endswith(".woff2"))

    page.goto("/")
    preloaded = ["bricolage-display.woff2", "bricolage-text.woff2"]
    assert fonts_after_showing("Ada Ольга 明") == preloaded
    accented = ["bricolage-latin-1.woff2", "bricolage-latin-extended.woff2"]
    assert fonts_after_showing("Zoë İpek") == sorted(preloaded + accented)

    widths = page.locator("#countdown").evaluate("""(clock) => ["111", "000"].map((digits) => {
        clock.textContent = digits;
        return clock.offsetWidth;
    })""")
    assert widths[0] == widths[1]
