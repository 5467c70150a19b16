"""Animated GIF. Each frame is encoded as it is drawn, and holds only what changed."""

from typing import BinaryIO

from tileprint.drawing.color import WHITE
from tileprint.drawing.shapes import expanded
from tileprint.progress import track
from tileprint.renderers.protocol import Document
from tileprint.renderers.raster.size import image_size

# Milliseconds. A few frames are shown slowly, and many quickly.
_WHOLE_RUN = 25_000
_SLOWEST, _FASTEST = 1200, 60
_REST = 4000
_KEEP_FRAME = 1
_TRAILER = b";"


class GifRenderer:
    description = "Animation of steps"
    suffixes = (".gif",)
    takes = "frames"
    binary = True
    media_type = "image/gif"
    refuse_oversize = staticmethod(image_size)

    def render(self, document: Document, out: BinaryIO) -> None:
        from PIL import GifImagePlugin, Image, ImageChops

        from tileprint.renderers.raster.painter import PAINTED, Painter
        from tileprint.renderers.raster.surfaces import Palette, PaletteSurface

        count, first = len(document.pages), document.pages[0]
        scale = document.pixels_per_mm(first)
        size = image_size(document)
        pace = min(max(_WHOLE_RUN // count, _FASTEST), _SLOWEST)
        palette, previous = Palette(), None
        encoded: list[bytes] = []
        for number, page in enumerate(track("Drawing", document.pages, count), 1):
            surface = PaletteSurface(size, page.background or WHITE, palette)
            painter = Painter(surface, page, scale)
            for shape in expanded(page.shapes, PAINTED):
                painter.paint(shape)
            frame, box = surface.image, (0, 0, *size)
            if previous:
                box = ImageChops.difference(frame, previous).getbbox() or (0, 0, 1, 1)
            shown = _REST if number == count else pace
            changed = frame.crop(box) if box != (0, 0, *size) else frame
            encoded += GifImagePlugin.getdata(
                changed, box[:2], duration=shown, disposal=_KEEP_FRAME
            )
            previous = frame
        screen = Image.new("L", size)
        palette.attach_to(screen)
        header, _ = GifImagePlugin.getheader(screen, info={"loop": 0, "optimize": False})
        out.writelines([*header, *encoded, _TRAILER])
