"""The user's own picture for a cover: upright, opaque, in sRGB, and cropped to its place."""

from __future__ import annotations

import warnings
from contextlib import suppress
from io import BytesIO
from math import log
from typing import NamedTuple

from PIL import Image, ImageOps

from puzzlecore.core.errors import PuzzleError
from puzzlecore.render.cover_sheet import INCH, Sheet
from puzzlecore.render.page import Box

LEAST_DPI = 300
_MOST_DPI = 600  # more only swells the file
_FORMATS = ("JPEG", "PNG", "TIFF", "WEBP")


class Artwork(NamedTuple):
    """`data` is a JPEG or PNG file that fills `box`."""

    data: bytes
    box: Box
    dpi: float


def artwork(path: str, sheet: Sheet, ground: str) -> Artwork:
    """The picture fills the front or the whole sheet, whichever is nearer to its own shape."""
    image, is_photo = read_picture(path, ground)
    shape = image.width / image.height
    box = min(sheet.front_with_bleed, sheet.whole, key=lambda box: abs(log(box.width / box.height / shape)))
    dpi = min(image.width / box.width, image.height / box.height) * INCH
    width, height = (max(1, round(side / INCH * dpi)) for side in (box.width, box.height))
    left, top = (image.width - width) // 2, (image.height - height) // 2
    image = image.crop((left, top, left + width, top + height))
    if dpi > _MOST_DPI:
        image = image.resize(
            (round(width * _MOST_DPI / dpi), round(height * _MOST_DPI / dpi)), Image.Resampling.LANCZOS
        )
    file = BytesIO()
    if is_photo:
        image.save(file, "JPEG", quality=95, subsampling=0)
    else:
        image.save(file, "PNG", compress_level=0)
    return Artwork(file.getvalue(), box, dpi)


def read_picture(path: str, ground: str) -> tuple[Image.Image, bool]:
    """The picture as RGB, with `ground` behind what is transparent, and whether it was a JPEG."""
    with open(path, "rb") as file, warnings.catch_warnings():
        warnings.simplefilter("ignore", Image.DecompressionBombWarning)  # a large cover at 600 dpi comes near it
        try:
            opened = Image.open(file, formats=_FORMATS)
            image = ImageOps.exif_transpose(opened) or opened
            image.load()
        except Image.DecompressionBombError:
            raise PuzzleError("this picture has too many pixels; scale it down to 600 dpi", path) from None
        except (OSError, ValueError, SyntaxError, EOFError):
            raise PuzzleError("this is not a whole JPEG, PNG, TIFF or WebP picture", path) from None
    if image.mode.startswith("I"):
        # Pillow would clip 16-bit greys to white.
        image = image.convert("I").point(lambda grey: grey / 257).convert("L")
    flat = Image.new("RGB", image.size, ground)
    flat.paste(_in_srgb(image), mask=image.convert("RGBA").getchannel("A") if image.has_transparency_data else None)
    return flat, opened.format in ("JPEG", "MPO")


def _in_srgb(image: Image.Image) -> Image.Image:
    """Phones and print software use other colour spaces, which look dull or garish if taken for sRGB."""
    plain = image.convert("RGBA").convert("RGB") if image.has_transparency_data else image.convert("RGB")
    if profile := image.info.get("icc_profile"):
        from PIL import ImageCms

        with suppress(ImageCms.PyCMSError, OSError):
            source, srgb = image if image.mode in ("CMYK", "L") else plain, ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(source, BytesIO(profile), srgb, outputMode="RGB") or plain
    return plain
