"""An owner's picture of the board, made fit to keep in every game."""

import io
import warnings

from duralex.engine.errors import BadInput
from duralex.engine.files import MEGABYTE
from duralex.engine.house_rules import Picture

LARGEST_PICTURE = 16 * MEGABYTE
MOST_PIXELS = 52_000_000
LONGEST_SIDE = 4000
"""As it is kept."""
LARGEST_KEPT = 2 * MEGABYTE
_SHORTEST_SIDE = 200


def read_picture(data: bytes) -> tuple[Picture, tuple[int, int]]:
    """The picture upright, and its size before it was shrunk.

    It is encoded afresh, which drops what a camera notes of the place where it was taken.
    """
    from PIL import Image, ImageOps

    try:
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP"))
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            bare = image.format == "WEBP" and not {"exif", "xmp"} & image.info.keys()
            image = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise BadInput(f"It has more than the limit of {MOST_PIXELS:,} pixels.") from None
    except (OSError, ValueError, SyntaxError):
        raise BadInput("Expected a whole PNG, JPEG or WebP picture.") from None
    size = image.size
    if min(size) < _SHORTEST_SIDE:
        raise BadInput(
            f"Expected at least {_SHORTEST_SIDE} pixels each way, not {size[0]} by {size[1]}."
        )
    # What was kept once is kept as it is, or each edit would blur it a little.
    if bare and max(size) <= LONGEST_SIDE and len(data) <= LARGEST_KEPT:
        return Picture(*size, data), size
    side = min(LONGEST_SIDE, max(size))
    while True:
        image.thumbnail((side, side))
        sheet = Image.new("RGB", image.size, "white")
        sheet.paste(image, mask=image)
        sheet.save(kept := io.BytesIO(), "WEBP", quality=80, method=2)
        if kept.tell() <= LARGEST_KEPT:
            return Picture(*sheet.size, kept.getvalue()), size
        side = side * 3 // 4
