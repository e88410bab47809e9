"""An uploaded picture, made into the small WebP that is kept. The bot calls this in a worker."""

import io
import warnings
from contextlib import suppress

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from rules import limits
from rules.refusal import Refusal

# Pillow reads dozens more, some of them through other programs.
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_QUALITIES = (82, 60, 35, 10)
_HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")
_HEIC = (
    "That is a HEIC photo, which I can’t read. Upload a screenshot of it, or save it as a JPEG "
    "first."
)
_OTHER_FORMAT = "That file isn’t a PNG, JPEG, WebP or GIF picture that I can read. Try another."
_DAMAGED = "That picture is damaged or cut short. Try saving it again, or upload a screenshot."


def shrunk(upload: bytes) -> bytes:
    """The first frame, upright and in sRGB, with nothing of the file but its pixels."""
    # Pillow warns of metadata that it skips, and of sizes that are refused here anyway.
    with warnings.catch_warnings(action="ignore"):
        try:
            return _encoded(_read(upload))
        except Refusal:
            raise
        except UnidentifiedImageError:
            is_heic = upload[4:8] == b"ftyp" and upload[8:12] in _HEIC_BRANDS
            raise Refusal(_HEIC if is_heic else _OTHER_FORMAT) from None
        except Image.DecompressionBombError:
            raise _too_large(limits.PORTRAIT_PHOTO_PIXELS) from None
        except Exception:
            # Its decoders raise anything from SyntaxError to IndexError on a damaged file.
            raise Refusal(_DAMAGED) from None


def _too_large(pixels: int) -> Refusal:
    return Refusal(
        f"That picture is over {pixels // 1_000_000} megapixels. Crop it, or upload a screenshot."
    )


def _read(upload: bytes) -> Image.Image:
    image: Image.Image = Image.open(io.BytesIO(upload), formats=_FORMATS)
    # Only a camera's kind of JPEG can be decoded without room for all of its pixels.
    is_photo = image.format in ("JPEG", "MPO") and not image.info.get("progressive")
    most = limits.PORTRAIT_PHOTO_PIXELS if is_photo else limits.PORTRAIT_PIXELS
    if image.width * image.height > most:
        raise _too_large(most)
    side = limits.PORTRAIT_SIDE
    image.draft(None, (side, side))
    image.load()
    if image.mode == "I;16":
        # Converting would clip all but the darkest greys to white.
        image = image.point(lambda grey: grey / 257).convert("L")
    elif image.has_transparency_data or image.mode in ("1", "P"):
        image = image.convert("RGBA")
    image.thumbnail((side, side), Image.Resampling.LANCZOS)
    # Damaged metadata is no reason to refuse a picture that can be seen.
    with suppress(Exception):
        image = ImageOps.exif_transpose(image)
    return _in_srgb(image)


def _in_srgb(image: Image.Image) -> Image.Image:
    """Phones shoot in Display P3, which looks washed out if its profile is merely dropped."""
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    if profile := image.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):
            source, target = io.BytesIO(profile), ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(image, source, target, outputMode=mode) or image
    return image.convert(mode)


def _encoded(image: Image.Image) -> bytes:
    pixels = Image.frombytes(image.mode, image.size, image.tobytes())
    for quality in _QUALITIES:
        file = io.BytesIO()
        pixels.save(file, "WEBP", quality=quality, alpha_quality=quality)
        if file.tell() <= limits.PORTRAIT_KEPT_BYTES:
            return file.getvalue()
    # Only noise is still too large by now.
    return _encoded(image.reduce(2))
