"""A recording's sound at its own rate, on the timeline that a player would show."""

import io
from collections.abc import Iterator
from itertools import chain, groupby
from math import ceil
from pathlib import Path

import av
import numpy as np
from av.container import Container, InputContainer

from voicehost.audio import headers
from voicehost.audio.clock import Samples
from voicehost.errors import UserError

# Only containers that hold their own sound. Playlists and scripts would have FFmpeg open other files and addresses.
_CONTAINERS = "wav,w64,aiff,caf,au,flac,ogg,mp3,aac,mov,matroska,amr,asf,avi,mpegts"
_TIMED = ("mov", "matroska", "ogg", "mpegts")  # their timestamps are stored, so they can show a dropout
_COUNTED = ("flac", "aiff", "au")  # their duration is stated, and never estimated
_ENCODER_DELAY = {"aac": 1024, "mp3": 1105}  # samples that encoders put first, at the least
_SLACK = 0.1  # seconds of lost sound, or of a timestamp's jitter, that are too few to hold a word
_LATE_START = 0.01  # seconds
_LONGEST_DROPOUT = 600  # seconds. A longer one is a clock that was set
_NO_DURATION = 3600  # seconds. Recorders that write to a pipe declare hours


def decode(path: Path) -> Iterator[tuple[int, Samples]]:
    """Short pieces, each with its rate, and with a column for each channel."""
    with _open(path) as container:
        stream = _sound_track(container, path)
        try:
            packets = container.demux(stream)
            packet = next(packets)
            frames = _frames(chain([packet], packets), stream, path)
            if frame := next(frames, None):
                delay = _undeclared_delay(stream, packet.pts, frame)
                yield from _placed(chain([frame], frames), container, delay)
        except av.FFmpegError as error:
            raise _damaged(path) from error


def _open(path: Path) -> InputContainer:
    with headers.bytes_of(path) as data:
        options = {"format_whitelist": _CONTAINERS, "protocol_whitelist": "file"}
        options["ignore_length"] = str(int(headers.outruns_its_header(data)))
        closed = headers.with_last_page_closed(data)
        source = io.BytesIO(closed) if closed else f"file:{path}"  # or a name with a colon would be an address
        try:
            container = av.open(source, "r", container_options=options, metadata_errors="ignore")
        except (av.FFmpegError, ValueError) as error:
            raise UserError(
                f"{path} is not audio that I can read, or is damaged. "
                "Copy it again, or export it as WAV, FLAC, MP3, Ogg, M4A or WebM."
            ) from error
        if headers.is_cut_short(data, _kind(container)):
            container.close()
            raise _damaged(path)
    return container


def _sound_track(container: InputContainer, path: Path) -> av.AudioStream:
    """Phones add a spatial track, which has no decoder, beside the ordinary one."""
    tracks = [each for each in container.streams.audio if each.codec_context]
    if not tracks:
        raise UserError(f"{path} has no sound track that I can read. Export it again with its sound, as M4A or WAV.")
    return next((each for each in tracks if each.disposition & av.stream.Disposition.default), tracks[0])


def _frames(
    packets: Iterator["av.Packet[av.AudioStream]"], stream: av.AudioStream, path: Path
) -> Iterator[av.AudioFrame]:
    """A bad packet is passed over if it is the last, where a recorder was stopped, or too short to hold a word."""
    kind = _kind(stream.container)
    if kind == "flac":
        stream.codec_context.options = {"err_detect": "crccheck+explode"}
    lost = end = 0.0
    for packet in packets:
        length = float((packet.duration or 0) * packet.time_base)
        start = end if packet.pts is None else float(packet.pts * packet.time_base)
        skips = kind == "flac" and start > end + length / 2 and end > 0  # its parser drops a bad frame in silence
        if packet.size and (lost > _SLACK or skips):
            raise _damaged(path)
        try:
            yield from stream.decode(packet)
        except av.FFmpegError:
            lost += length
        else:
            end = start + length
    states_duration = kind in _COUNTED or (kind == "mov" and stream.frames)  # a fragmented MP4 counts no frames
    if states_duration and end + _SLACK < float((stream.duration or 0) * (stream.time_base or 0)) < _NO_DURATION:
        raise _damaged(path)


def _placed(frames: Iterator[av.AudioFrame], container: InputContainer, delay: int) -> Iterator[tuple[int, Samples]]:
    """Without the encoder's delay, and with silence where a video's sound starts late or drops out."""
    timed = _kind(container) in _TIMED
    now = start = max(0, container.start_time or 0) / av.time_base
    for (rate, *_), alike in groupby(frames, lambda frame: (frame.rate, frame.format.name, frame.layout.name)):
        to_floats = av.AudioResampler("flt")
        for frame in alike:
            gap = frame.time - now if timed and frame.time is not None else 0
            if gap > (_LATE_START if now == start else _SLACK):
                now += gap
                for second in range(ceil(gap) if gap < _LONGEST_DROPOUT else 0):
                    yield rate, np.zeros((round(min(1, gap - second) * rate), frame.layout.nb_channels), np.float32)
            now += frame.samples / rate
            for each in to_floats.resample(frame):
                yield rate, np.asarray(each.to_ndarray(), np.float32).reshape(each.samples, -1)[delay:]
                delay = max(0, delay - each.samples)


def _undeclared_delay(stream: av.AudioStream, first_packet_at: int | None, first: av.AudioFrame) -> int:
    """In samples. FFmpeg leaves out only what a file declares, and one that was written as a stream declares none."""
    if first_packet_at != 0:  # an edit list places it
        return 0
    left_out = round((first.time or 0) * first.rate)
    return max(0, _ENCODER_DELAY.get(stream.codec_context.codec.canonical_name, 0) - left_out)


def _kind(container: Container) -> str:
    return container.format.name.partition(",")[0]


def _damaged(path: Path) -> UserError:
    return UserError(f"{path} is cut short or damaged. Copy or export the recording again.")
