import base64
import zlib
from struct import pack

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage

from arpdesk import systems
from arpdesk.gui.characters import portrait
from arpdesk.printing.document import Document
from arpdesk.storage import character_file
from tests.readers.mangling import damaged, seeded
from tests.readers.using import examples, or_refused

GAME = next(iter(systems.installed()))


def picture(width, height, kind, depth=QImage.Format.Format_ARGB32):
    (image := QImage(width, height, depth)).fill(1)
    image.save(data := QBuffer(), kind)
    return data.data().data()


def spoilt(chance):
    sides = (chance.choice([1, 2, 50, 900]) for _ in range(2))
    return damaged(picture(*sides, chance.choice(["PNG", "JPEG", "JPEG", "WEBP", "BMP"])), chance)


@seeded(40)
def test_a_spoilt_picture_becomes_a_portrait_or_is_refused(qapp, tmp_path, chance):
    (path := tmp_path / f"face{chance.choice(portrait.SUFFIXES)}").write_bytes(spoilt(chance))
    with or_refused(path):
        assert QImage.fromData(base64.b64decode(portrait.read(path))).size().toTuple() == (400, 400)


@seeded(15)
def test_a_character_with_a_spoilt_portrait_shows_and_prints(qapp, tmp_path, chance):
    text = base64.b64encode(spoilt(chance)[:50_000]).decode()[: chance.choice([None, None, -1, 3])]
    sent = examples(GAME)[-1].model_copy(update={"portrait": text})
    (path := tmp_path / "sent.json").write_bytes(character_file.encode(sent))
    with or_refused(path):
        [character] = character_file.read(path)
        portrait.as_icon(character.portrait)
        assert Document([character]).pdf() and Document([character]).pictures(10)


def test_a_picture_of_16_bits_a_colour_is_read_up_to_the_same_limit(qapp, tmp_path):
    """At 8 bytes a pixel, these 39 megapixels take more than Qt allows by default."""
    (path := tmp_path / "scan.png").write_bytes(black_png_of_16_bits(7200, 5400))
    face = QImage.fromData(base64.b64decode(portrait.read(path)))
    assert face.size().toTuple() == (400, 400) and face.pixelColor(200, 200).name() == "#000000"


def black_png_of_16_bits(width, height):
    def chunk(kind, data):
        return pack(">I", len(data)) + kind + data + pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", pack(">IIBBBBB", width, height, 16, 2, 0, 0, 0))
    pixels = chunk(b"IDAT", zlib.compress(bytes((1 + width * 6) * height), 1))
    return b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND", b"")
