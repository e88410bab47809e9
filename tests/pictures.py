"""Pictures as phones and editors save them."""

import io

from PIL import ExifTags, Image

RED, BLUE = (220, 30, 30), (30, 30, 220)


def saved(image, file_format, **options):
    file = io.BytesIO()
    image.save(file, file_format, **options)
    return file.getvalue()


def opened(content):
    return Image.open(io.BytesIO(content))


def plain(colour=RED):
    return saved(Image.new("RGB", (300, 400), colour), "PNG")


def photo(size=(1600, 1200), file_format="JPEG", **options):
    """Held upright, so stored on its side. Once turned, it is red above blue."""
    image = Image.new("RGB", size, BLUE)
    image.paste(RED, (0, 0, size[0] // 2, size[1]))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.Make] = "Telltale"
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitude: (51.0, 30.0, 2.0)}
    return saved(image, file_format, exif=exif, **options)


def is_near(pixel, colour):
    return all(abs(got - wanted) < 16 for got, wanted in zip(pixel, colour, strict=False))


def holds(content, colour):
    """Whether a good patch of the picture is that colour."""
    small = opened(content).convert("RGB").reduce(8)
    return sum(n for n, pixel in small.getcolors(10**6) if is_near(pixel, colour)) > 100
