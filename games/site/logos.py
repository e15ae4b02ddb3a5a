"""From an uploaded picture to the site's own PNGs. Only pixels carry over, so no script can."""

from io import BytesIO
from struct import error as struct_error

from PIL import Image, ImageDraw, ImageOps, ImageStat, UnidentifiedImageError

from games.errors import BadInputError
from games.site.models import LogoKind

MOST_BYTES = 2 * 1024 * 1024
SHORTEST_SIDE, LONGEST_SIDE = 64, 4096
FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
MARK_SIDE = 128

_NIGHT, _WHITE = (29, 23, 64), (255, 255, 255)
_DARKEST_ON_NIGHT = 100
# A phone's mask keeps a circle 80% as wide as the icon, and this square's corners just touch it.
_INSIDE_MASK = 0.57
_TOO_LARGE = f"A logo is at most {LONGEST_SIDE:,} pixels wide and high."


def draw_logos(upload: bytes) -> dict[LogoKind, bytes]:
    """Raises BadInputError, with the cause, for a file that will not do."""
    picture = _read(upload)
    ground = _ground_for(picture)
    # The header is dark in both themes, so a dark drawing needs a ground there too.
    needs_tile = ground == _WHITE and _is_see_through(picture)
    mark = _on_tile(picture) if needs_tile else _square(picture, MARK_SIDE)
    return {
        LogoKind.MARK: png_of(mark),
        LogoKind.ICON: png_of(_square(picture, 192, _INSIDE_MASK, ground)),
        LogoKind.LARGE_ICON: png_of(_square(picture, 512, _INSIDE_MASK, ground)),
    }


def png_of(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def _read(upload: bytes) -> Image.Image:
    if len(upload) > MOST_BYTES:
        raise _refusal("A logo is 2 MB at most.")
    try:
        with Image.open(BytesIO(upload), formats=FORMATS) as opened:
            _require_size(*opened.size)  # From its header, before anything is unpacked.
            picture = ImageOps.exif_transpose(opened)
    except Image.DecompressionBombError as error:
        raise _refusal(_TOO_LARGE) from error
    except UnidentifiedImageError as error:
        if b"<svg" in upload[:4096].replace(b"\0", b"").lower():
            raise _refusal("This is an SVG, which can hold script. Export it as a PNG.") from error
        raise _refusal("This file is not a PNG, JPEG, WebP or GIF picture.") from error
    except (OSError, SyntaxError, TypeError, ValueError, struct_error) as error:
        raise _refusal("This picture is damaged or cut short. Save it again.") from error
    if picture.mode == "I;16":  # Converting would clip its greys to white, and not scale them.
        picture = picture.point(lambda grey: grey / 256)
    picture = picture.convert("RGBA")
    drawn = picture.getbbox()
    if drawn is None:
        raise _refusal("This picture is wholly transparent.")
    picture = picture.crop(drawn)
    picture.thumbnail((512, 512))
    return picture


def _require_size(width: int, height: int) -> None:
    size = f"This one is {width:,} × {height:,}."
    if max(width, height) > LONGEST_SIDE:
        raise _refusal(f"{_TOO_LARGE} {size}")
    if min(width, height) < SHORTEST_SIDE:
        raise _refusal(f"A logo is at least {SHORTEST_SIDE} pixels wide and high. {size}")


def _refusal(message: str) -> BadInputError:
    return BadInputError(message, "bad_logo")


def _is_see_through(picture: Image.Image) -> bool:
    return picture.getchannel("A").histogram()[255] < picture.width * picture.height


def _ground_for(picture: Image.Image) -> tuple[int, ...]:
    """The colour that carries on a solid picture's own, or that a drawing stands out from."""
    if not _is_see_through(picture):
        return tuple(picture.crop((0, 0, 1, 1)).tobytes()[:3])
    [lightness] = ImageStat.Stat(picture.convert("L"), picture.getchannel("A")).mean
    return _WHITE if lightness < _DARKEST_ON_NIGHT else _NIGHT


def _on_tile(picture: Image.Image) -> Image.Image:
    side = 4 * MARK_SIDE  # Drawn large, because Pillow does not smooth a shape's edge.
    tile = Image.new("RGBA", (side, side))
    ImageDraw.Draw(tile).rounded_rectangle((0, 0, side, side), side / 4, _WHITE)
    tile.alpha_composite(_square(picture, side, 0.8))
    return tile.reduce(4)


def _square(
    picture: Image.Image, side: int, share: float = 1, ground: tuple[int, ...] = (0, 0, 0, 0)
) -> Image.Image:
    scale = side * share / max(picture.size)
    width, height = (max(1, round(each * scale)) for each in picture.size)
    square = Image.new("RGBA", (side, side), ground)
    fitted = picture.resize((width, height), Image.Resampling.LANCZOS)
    square.alpha_composite(fitted, ((side - width) // 2, (side - height) // 2))
    return square
