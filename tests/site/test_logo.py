import re
from base64 import b64encode

import pytest
from PIL import Image

from frontend.pictures.cards import card
from games.site.actions.settings import set_logo
from games.site.logos import MOST_BYTES, draw_logos
from games.site.models import Logo, LogoKind
from tests.site.support import RED, opened, picture, save, saved, upload
from tests.support.forms import form_on
from tests.support.pages import words

SVG = '<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>'


def is_near(pixel, colour):
    return all(abs(a - b) < 6 for a, b in zip(pixel, (*colour, 255), strict=True))


def test_the_logo_is_the_mark_the_favicon_the_apps_icon_and_on_pictures(admin, client):
    save(admin, "logo", logo=upload(picture() + b"<script>alert(1)</script>"))
    page = client.get("/").text
    addresses = re.findall(r'"(/logo/[^"]+)"', page)
    addresses += [icon["src"] for icon in client.get("/manifest.json").json()["icons"]]
    answers = [client.get(address) for address in addresses]
    assert [opened(each.content).width for each in answers] == [192, 128, 128, 192, 512]
    for answer in answers:
        assert (answer["Content-Type"], b"script" in answer.content) == ("image/png", False)
        assert "immutable" in answer["Cache-Control"]
        assert is_near(opened(answer.content).getpixel((1, 1)), RED)
    assert "logo.svg" not in page + admin.get("/admin/").text
    assert b64encode(answers[1].content).decode() in card("pictures/card.svg", "tower")
    assert is_near(opened(client.get("/preview.png").content).getpixel((110, 125)), RED)


def test_an_old_address_gets_the_present_logo_and_is_not_kept(admin, client):
    set_logo(picture())
    old = re.search(r'"(/logo/mark[^"]+)"', client.get("/").text)[1]
    set_logo(picture(colour=(0, 90, 0)))
    assert old not in client.get("/").text
    assert "public" not in client.get(old)["Cache-Control"]
    save(admin, "logo", "Remove this logo")
    assert client.get(old).url.endswith("/img/logo.svg")
    assert (Logo.objects.count(), "/logo/" in client.get("/").text) == (0, False)


@pytest.mark.parametrize(
    ("options", "colour"),
    [
        ({"format": "JPEG", "progressive": True}, RED),
        ({"format": "JPEG", "mode": "CMYK", "colour": (55, 255, 225, 0)}, RED),
        ({"format": "WEBP"}, RED),
        ({"format": "GIF"}, RED),
        ({"mode": "I;16", "colour": 0x8000}, (128, 128, 128)),
        ({"size": (4096, 64)}, RED),
    ],
)
def test_pictures_are_read_as_programs_save_them(options, colour):
    assert is_near(opened(draw_logos(picture(**options))[LogoKind.MARK]).getpixel((64, 64)), colour)


def test_a_photo_is_turned_upright():
    sideways, exif = Image.new("RGB", (200, 200), "white"), Image.Exif()
    sideways.paste(RED, (0, 0, 100, 200))
    exif[0x0112] = 6
    mark = opened(draw_logos(saved(sideways, "JPEG", exif=exif))[LogoKind.MARK])
    assert is_near(mark.getpixel((100, 20)), RED)


@pytest.mark.parametrize(("ink", "corner"), [("black", (255, 255, 255, 255)), ("gold", (0,) * 4)])
def test_only_a_dark_drawing_gets_a_ground_in_the_dark_header(ink, corner):
    drawing = Image.new("RGBA", (200, 200))
    drawing.paste(ink, (90, 0, 110, 200)), drawing.paste(ink, (0, 90, 200, 110))
    assert opened(draw_logos(saved(drawing))[LogoKind.MARK]).getpixel((30, 30)) == corner


def with_damaged_exif():
    """A photo to be turned upright, whose resolution is marked as text."""
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "Maker"
    return picture("JPEG", exif=exif.tobytes().replace(b"\x01\x0f", b"\x01\x1a"))


BAD_FILES = {
    "This is an SVG": SVG.encode(),
    "which can hold script": SVG.encode("utf-16"),
    "not a PNG, JPEG, WebP or GIF": picture("TIFF"),
    "file is empty": b"",
    "damaged or cut short": picture()[:200],
    "This picture is damaged": with_damaged_exif(),
    "at least 64 pixels wide and high. This one is 300 × 20": picture(size=(300, 20)),
    "at most 4,096 pixels wide and high": picture(size=(4097, 64)),
    "wholly transparent": picture(mode="RGBA", colour=(0, 0, 0, 0)),
    "A logo is 2 MB at most": picture().ljust(MOST_BYTES + 1),
}


def test_a_file_that_will_not_do_is_refused_with_its_cause(admin):
    for cause, content in BAD_FILES.items():
        assert cause in words(save(admin, "logo", logo=upload(content)))
    assert not Logo.objects.exists()


def test_a_stale_page_neither_replaces_nor_removes_another_admins_logo(admin):
    set_logo(picture())
    page = admin.get("/admin/site/logo/")
    set_logo(picture(colour=(0, 90, 0)))
    theirs = Logo.objects.get(kind="mark").digest
    told = form_on(page, "Save").filled(logo=upload(picture())).send(admin)
    assert "What the other admin saved" in words(told)
    told = admin.get(form_on(page, "Remove").send(admin).url)
    assert "Another admin has changed this" in words(told)
    assert Logo.objects.get(kind="mark").digest == theirs
