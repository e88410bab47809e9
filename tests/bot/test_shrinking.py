import struct
import zlib
from random import Random

import pytest
from PIL import Image, ImageCms

from bot.cards.shrinking import shrunk
from rules import limits
from rules.refusal import Refusal
from tests.pictures import BLUE, RED, is_near, opened, photo, plain, saved

SIZE = (64, 64)


def middle(upload):
    image = opened(shrunk(upload)).convert("RGBA")
    return image.getpixel((image.width // 2, image.height // 2))


@pytest.mark.parametrize(
    "options",
    [
        {"comment": "Telltale", "xmp": b"<x>Telltale</x>"},
        {"progressive": True},
        {"file_format": "PNG"},
        {"file_format": "WEBP"},
        {"file_format": "MPO", "save_all": True, "append_images": [Image.new("RGB", SIZE)]},
    ],
)
def test_a_photo_is_kept_small_and_upright_without_its_metadata(options):
    kept = shrunk(photo(**options))
    image = opened(kept)
    assert (image.format, image.size) == ("WEBP", (300, 400))
    assert is_near(image.getpixel((150, 50)), RED)
    assert is_near(image.getpixel((150, 350)), BLUE)
    assert not image.getexif()
    assert not any(mark in kept for mark in (b"Telltale", b"EXIF", b"XMP", b"ICCP"))


@pytest.mark.parametrize(
    ("image", "file_format", "colour"),
    [
        (Image.new("RGB", SIZE, RED).convert("CMYK"), "JPEG", RED),
        (Image.new("L", SIZE, 90), "JPEG", (90, 90, 90)),
        (Image.new("I;16", (900, 900), 128 * 257), "PNG", (128, 128, 128)),
        (Image.new("1", SIZE, 1), "PNG", (255, 255, 255)),
        (Image.new("LA", SIZE, (90, 128)), "PNG", (90, 90, 90, 128)),
        (Image.new("RGBA", (900, 900), (*RED, 128)), "PNG", (*RED, 128)),
        (Image.new("RGB", (5000, 1), RED), "PNG", RED),
        (Image.new("RGB", (1, 1), RED), "GIF", RED),
    ],
)
def test_every_kind_of_pixel_keeps_its_colour(image, file_format, colour):
    assert is_near(middle(saved(image, file_format)), colour)


def test_a_palettes_transparent_colour_stays_transparent():
    assert middle(saved(Image.new("P", SIZE, 0), "GIF", transparency=0))[3] == 0


@pytest.mark.parametrize("file_format", ["GIF", "WEBP", "PNG"])
def test_an_animation_gives_its_first_frame(file_format):
    first, second = Image.new("RGB", SIZE, RED), Image.new("RGB", SIZE, BLUE)
    assert is_near(middle(saved(first, file_format, save_all=True, append_images=[second])), RED)


def test_a_colour_profile_is_applied_and_a_broken_one_ignored():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    red = Image.new("RGB", SIZE, RED)
    assert is_near(middle(saved(red, "JPEG", icc_profile=swapped)), BLUE)
    assert is_near(middle(saved(red, "JPEG", icc_profile=b"nonsense")), RED)


def test_even_noise_is_kept_within_the_limit():
    noise = Image.frombytes("RGBA", (400, 400), Random(1).randbytes(400 * 400 * 4))
    assert len(shrunk(saved(noise, "PNG"))) <= limits.PORTRAIT_KEPT_BYTES


def claiming_to_be(side):
    png = plain()
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.parametrize(
    ("upload", "cause"),
    [
        (b"", "isn’t a PNG"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "isn’t a PNG"),
        (saved(Image.new("RGB", SIZE), "TIFF"), "isn’t a PNG"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC"),
        (photo()[:4000], "damaged or cut short"),
        (plain()[:200], "damaged or cut short"),
        (claiming_to_be(5001), "over 25 megapixels"),
        (claiming_to_be(60_000), "megapixels"),
    ],
    ids=range(8),
)
def test_a_refusal_names_the_cause(upload, cause):
    with pytest.raises(Refusal, match=cause):
        shrunk(upload)


def test_a_damaged_file_is_read_or_refused():
    random, outcomes = Random(1), set()
    for file_format in ("JPEG", "PNG", "WEBP", "GIF"):
        whole = photo((40, 30), file_format)
        for _ in range(40):
            damaged = bytearray(whole)
            damaged[random.randrange(len(whole))] = random.randrange(256)
            try:
                outcomes.add(opened(shrunk(bytes(damaged))).format)
            except Refusal:
                outcomes.add("refused")
    assert outcomes == {"WEBP", "refused"}
