import io

from PIL import Image, ImageDraw


def picture(size=(240, 120), kind="PNG", mode="RGB", **options):
    """A red disc on blue, as the bytes of a file."""
    drawn, written = Image.new("RGB", size, "navy"), io.BytesIO()
    ImageDraw.Draw(drawn).circle((size[0] / 2, size[1] / 2), min(size) / 3, "red")
    drawn.convert(mode).save(written, kind, **options)
    return written.getvalue()
