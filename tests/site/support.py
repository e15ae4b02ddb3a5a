from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from tests.support.forms import form_on

RED = (200, 0, 30)


def picture(format="PNG", size=(300, 300), mode="RGB", colour=RED, **options):
    return saved(Image.new(mode, size, colour), format, **options)


def saved(image, format="PNG", **options):
    file = BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def upload(content, name="logo.png"):
    return SimpleUploadedFile(name, content)


def opened(png):
    return Image.open(BytesIO(png), formats=["PNG"]).convert("RGBA")


def save(client, page, button="Save", **typed):
    """Fill in and send a form of the admin's Site section, and give the page that follows."""
    answer = form_on(client.get(f"/admin/site/{page}/"), button).filled(**typed).send(client)
    return client.get(answer.url) if answer.status_code == 302 else answer
