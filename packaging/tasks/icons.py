"""The app's icon in each system's format, from the one drawing."""

import struct
from dataclasses import dataclass
from pathlib import Path

from tasks.environment import ROOT

DRAWING = ROOT / "resources" / "icons" / "tableside.svg"
_ICO_SIZES = (16, 24, 32, 48, 64, 256)
_ICNS_TYPES = {128: b"ic07", 256: b"ic08", 512: b"ic09"}


@dataclass(frozen=True)
class IconFiles:
    ico: Path
    icns: Path


def write_all(folder: Path) -> IconFiles:
    """Both formats are an index followed by PNG files. Qt would write only one size of each."""
    folder.mkdir(parents=True, exist_ok=True)
    files = IconFiles(folder / "tableside.ico", folder / "tableside.icns")

    index, images = struct.pack("<3H", 0, 1, len(_ICO_SIZES)), b""
    for size in _ICO_SIZES:
        image, offset = _png(size), 6 + 16 * len(_ICO_SIZES) + len(images)
        index += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(image), offset)
        images += image
    files.ico.write_bytes(index + images)

    def chunk(kind: bytes, content: bytes) -> bytes:
        return kind + struct.pack(">I", len(content) + 8) + content

    chunks = b"".join(chunk(kind, _png(size)) for size, kind in _ICNS_TYPES.items())
    files.icns.write_bytes(chunk(b"icns", chunks))
    return files


def _png(size: int) -> bytes:
    from PySide6.QtCore import QBuffer
    from PySide6.QtGui import QImage, QImageWriter, QPainter
    from PySide6.QtSvg import QSvgRenderer

    image, buffer = QImage(size, size, QImage.Format.Format_ARGB32), QBuffer()
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(DRAWING)).render(painter)
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())
