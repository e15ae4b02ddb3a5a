"""About, Privacy and Terms, as an admin edits them."""

import re

import pytest
from django.utils import translation

from frontend.site.views.pages import text_page
from games.site.actions.settings import set_identity, write_page
from games.site.markdown import line_html, page_html
from games.site.models import PageKind, SitePage
from games.site.queries import default_text
from tests.site.support import save
from tests.support.pages import words


@pytest.mark.parametrize("kind", PageKind.values)
def test_each_page_is_linked_from_the_footer_and_from_sign_up(db, client, kind):
    main, _, footer = client.get("/sign-up").text.partition("</main>")
    assert f'href="/{kind}"' in main
    assert f'href="/{kind}"' in footer
    assert "Fewest" in (text := words(client.get(f"/{kind}")))
    assert "{" not in text


def test_an_edit_shows_and_the_default_and_the_edit_can_each_come_back(admin, client):
    default = words(client.get("/terms"))
    save(admin, "pages/terms", text="# Rules\r\n\r\nBe **kind** on {name}.")
    assert "<h2>Rules</h2>\n<p>Be <strong>kind</strong> on " in client.get("/terms").text
    save(admin, "pages/terms", "Go back to the default")
    assert words(client.get("/terms")) == default
    save(admin, "pages/terms", "Bring your text back")
    assert words(client.get("/terms")) == "Terms Rules Be kind on Fewest."


def test_saving_the_default_unchanged_leaves_it_the_default(admin):
    save(admin, "pages/about", text=default_text(PageKind.ABOUT).replace("\n", "\r\n"))
    assert not SitePage.objects.exists()


def test_the_list_of_what_is_stored_can_stand_in_the_hosts_own_text(admin, client):
    write_page(PageKind.PRIVACY, "We are a club.\n\n{stored}\n\nThe end.")
    text = words(client.get("/privacy"))
    assert text.startswith("Privacy We are a club. What is stored")
    assert text.endswith("The end.")
    assert "leaves out {stored}" in words(save(admin, "pages/privacy", text="Trust us."))


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "[a](javascript:alert(1))",
        "[a](&#106;avascript:alert(1))",
        "<javascript:alert(1)>",
        "[a](data:text/html,x)",
    ],
)
def test_markup_and_script_stay_text(text):
    assert "<" not in page_html(text).removeprefix("<p>").removesuffix("</p>\n") + line_html(text)


def test_nothing_is_made_that_the_content_policy_would_block():
    html = page_html("![a](https://x.example/a.png)\n\n| a |\n|--:|\n| b |")
    assert ("<img" in html, "style=" in html, "<td>b</td>" in html) == (False, False, True)


def test_the_name_is_never_read_as_markdown(db, client):
    set_identity("*a* <b> {stored}", "")
    assert "<p><bdi>*a* &lt;b&gt; {stored}</bdi> has new" in client.get("/about").text


def test_an_admin_is_warned_whenever_the_list_of_what_is_stored_will_not_show(admin, client):
    for text, shows in {"Ours": False, "Ours:\n{stored}": False, "Ours:\n\n{stored}": True}.items():
        is_warned = "does not list what the site" in words(save(admin, "pages/privacy", text=text))
        assert ("What is stored" in client.get("/privacy").text, is_warned) == (shows, not shows)


def test_the_hosts_text_runs_its_own_way_and_the_list_in_it_runs_the_readers(db, rf):
    def directions():
        with translation.override("ar"):
            page = text_page(rf.get("/privacy"), PageKind.PRIVACY).text
        return re.findall(r'<div class="prose"(?: dir="(\w+)")?>', page)

    assert directions() == ["", "rtl"]
    write_page(PageKind.PRIVACY, "We are a club.\n\n{stored}")
    assert directions() == ["auto", "rtl"]
