"""What FFmpeg does not tell of a file's end: that it is missing, or that its recorder stopped without finishing it."""

import re
import struct
from mmap import ACCESS_READ, mmap
from pathlib import Path

from voicehost.errors import UserError

_NO_LENGTH = 0x7FFF0000  # recorders that write to a pipe declare about 2 or 4 GB
_XING = re.compile(rb"(?:Xing|Info)\0\0\0[\x03\x07\x0b\x0f].{4}(.{4})", re.DOTALL)  # an MP3's length in bytes
_SEGMENT = re.compile(rb"\x18\x53\x80\x67\x01(\0.{6})", re.DOTALL)  # a WebM's; all ones if it is unknown
_CHUNK = re.compile(rb"\0?([ -~]{4})(.{4})", re.DOTALL)
_TAG = re.compile(rb"\0?(?:ID3[\2-\4]\0|TAG.{125}\Z)", re.DOTALL)
_PAGE_HEADER = 27  # bytes, of which the last counts an Ogg page's segments
_LONGEST_PAGE = _PAGE_HEADER + 255 + 255 * 255


def bytes_of(path: Path) -> mmap:
    try:
        if path.is_fifo() or path.is_char_device():
            raise UserError(f"{path} is a pipe or a device. Save its sound in a file first.")
        with path.open("rb") as file:
            if not file.read(1):
                raise UserError(f"{path} is empty. Record it again.")
            return mmap(file.fileno(), 0, access=ACCESS_READ)
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}. Give the path of a recording.") from error


def is_cut_short(data: mmap, container: str) -> bool:
    """Whether the header promises more bytes than there are."""
    if (sound := _wav_sound(data)) is not None:
        return len(data) < sound.stop and sound.stop - sound.start < _NO_LENGTH
    if container == "mp3" and (xing := _XING.search(data, 0, 1 << 20)):
        return len(data) < 0.99 * int.from_bytes(xing[1])
    if container == "matroska" and (segment := _SEGMENT.search(data, 0, 100)):
        return len(data) < segment.end() + int.from_bytes(segment[1])
    return False


def outruns_its_header(data: mmap) -> bool:
    """Whether a WAV's sound goes on after its stated end, as when its recorder wrote the length only now and then."""
    sound = _wav_sound(data)
    if sound is None or _TAG.match(data, min(sound.stop, len(data))):
        return False
    chunk = _CHUNK.match(data, min(sound.stop, len(data)))
    return not chunk or chunk.end() + int.from_bytes(chunk[2], "little") > len(data) + 1


def stops_inside_a_page(path: Path) -> bool:
    """An Ogg file states no length, so one whose recorder was killed looks like one that was half copied."""
    with bytes_of(path) as data:
        return with_last_page_closed(data) is not None


def with_last_page_closed(data: mmap) -> bytes | None:
    """An Ogg file that stops inside a page, with that page's whole packets. FFmpeg would drop a second of them."""
    start = data.rfind(b"OggS\0", max(0, len(data) - _LONGEST_PAGE)) if data[:4] == b"OggS" else -1
    if start < 0 or len(page := data[start:]) < _PAGE_HEADER:
        return None
    body = _PAGE_HEADER + page[_PAGE_HEADER - 1]
    sizes = page[_PAGE_HEADER:body]
    if body + sum(sizes) <= len(page):
        return None
    while sizes and (body + sum(sizes) > len(page) or sizes[-1] == 255):  # 255 says that the packet goes on
        sizes = sizes[:-1]
    head, rest = page[:22], bytes([len(sizes)]) + sizes + page[body : body + sum(sizes)]
    return data[:start] + (head + _ogg_checksum(head + bytes(4) + rest) + rest if sizes else b"")


def _wav_sound(data: mmap) -> range | None:
    """The bytes that a WAV's header says are its sound."""
    at = 12
    while data[8:12] == b"WAVE" and data[:4] in (b"RIFF", b"RF64") and at + 8 <= len(data):
        name, size = struct.unpack_from("<4sI", data, at)
        at += 8
        if name == b"data":
            size = int.from_bytes(data[28:36], "little") if data[12:16] == b"ds64" else size
            return range(at, at + size)
        at += size + size % 2
    return None


def _ogg_checksum(page: bytes) -> bytes:
    crc = 0
    for byte in page:
        crc ^= byte << 24
        for _ in range(8):
            crc = crc << 1 ^ (0x104C11DB7 if crc >> 31 else 0)
    return crc.to_bytes(4, "little")
