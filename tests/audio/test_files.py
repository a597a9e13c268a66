import io
import struct
import sys
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
import pytest
import soundfile

from tests.support.voices import shouts
from voicehost.audio import files, headers
from voicehost.audio.clock import RATE, decibels, resample, samples
from voicehost.errors import UserError

SPEECH = shouts(["Carl", "Calvin", "Cory", "Casper", "Cody"])


class Pipe(io.BytesIO):
    """A recorder that writes to one cannot go back and fill in its header."""

    def seekable(self):
        return False


def encoded(container, codec, rate=48000, piped=False, film=False, starts=0, dropout=0, **options):
    """SPEECH as FFmpeg writes it. Its timestamps begin at `starts`, and leap by `dropout` after a second."""
    file, sound = Pipe() if piped else io.BytesIO(), resample(SPEECH, RATE, rate)
    with av.open(file, "w", container, options) as output:
        pictures = output.add_stream("mpeg4", 1, width=16, height=16) if film else None
        track = output.add_stream(codec, rate, layout="mono") if codec else None
        if pictures:
            for frame in [*(av.VideoFrame(16, 16, "yuv420p") for _ in range(8)), None]:
                output.mux(pictures.encode(frame))
        if track:
            frame = av.AudioFrame.from_ndarray(sound[None], "flt", "mono")
            frame.rate, frame.pts, frame.time_base = rate, starts * rate, Fraction(1, rate)
            for packet in [*track.encode(frame), *track.encode(None)]:
                if dropout and packet.pts >= rate:
                    packet.pts = packet.dts = packet.pts + dropout * rate
                output.mux(packet)
    return file.getvalue()


def written(container):
    """SPEECH as libsndfile writes it."""
    soundfile.write(file := io.BytesIO(), SPEECH, RATE, format=container)
    return file.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(data, name="round"):
        (tmp_path / name).write_bytes(data)
        return files.read(tmp_path / name)

    return read


def assert_is(sound, wanted=SPEECH):
    """All of it, at the same time to a millisecond, with no more after it than fills a codec's last frame."""
    size = 1 << 18
    lag = np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(wanted, size).conj()).argmax()
    assert min(lag, size - lag) <= samples(0.001)
    assert -samples(0.001) <= len(sound) - len(wanted) < samples(0.1)
    assert decibels(sound[len(wanted) - samples(0.1) :]) > decibels(wanted[-samples(0.1) :]) - 6


@pytest.mark.parametrize(
    ("suffix", "rate", "depth", "gains"),
    [
        ("wav", 8000, "PCM_U8", [1]),
        ("wav", 96000, "FLOAT", [1, -1]),
        ("wav", 48000, "PCM_32", [0, 0, 0, 0, 0, 1]),
        ("flac", 44100, "PCM_24", [1, 1]),
        ("ogg", 22050, "VORBIS", [1]),
        ("ogg", 48000, "OPUS", [1, 1]),
        ("mp3", 44100, "MPEG_LAYER_III", [1, 1]),
    ],
)
def test_any_rate_depth_and_channel_count(tmp_path, suffix, rate, depth, gains):
    path = tmp_path / f"round é.{suffix}"
    soundfile.write(path, np.outer(resample(SPEECH, RATE, rate), gains), rate, depth)
    sound = files.read(path)[: len(SPEECH)]
    assert decibels(np.abs(sound) - np.abs(SPEECH[: len(sound)])) < decibels(SPEECH) - 10
    assert len(sound) == pytest.approx(len(SPEECH), abs=10)


@pytest.mark.parametrize(
    ("container", "codec", "how"),
    [
        ("ipod", "aac", {}),
        ("ipod", "alac", {}),
        ("ipod", "aac", {"rate": 16000, "use_editlist": "0"}),
        ("adts", "aac", {"rate": 16000}),
        ("webm", "libopus", {}),
        ("webm", "libopus", {"piped": True}),
        ("mp4", "aac", {"piped": True, "movflags": "frag_keyframe+empty_moov"}),
        ("mp4", "aac", {"film": True}),
        ("mov", "aac", {"film": True}),
        ("wav", "pcm_s16le", {"piped": True}),
        ("wav", "pcm_s16le", {"piped": True, "rf64": "always"}),
        ("flac", "flac", {"piped": True}),
        ("mp3", "libmp3lame", {"piped": True, "rate": 16000}),
    ],
    ids=str,
)
def test_what_phones_browsers_and_pipes_write_keeps_its_times_and_its_end(read, container, codec, how):
    assert_is(read(encoded(container, codec, **how)))


def test_a_film_whose_sound_starts_late_is_timed_from_its_first_picture(read):
    assert_is(read(encoded("mp4", "aac", film=True, starts=1)), np.pad(SPEECH, (RATE, 0)))


def test_a_dropout_does_not_move_the_words_after_it(read):
    assert_is(read(encoded("webm", "libopus", dropout=2))[3 * RATE + 400 :], SPEECH[RATE + 400 :])


def test_a_film_without_sound_is_named_as_such(read):
    with pytest.raises(UserError, match="no sound track"):
        read(encoded("mp4", None, film=True))


def test_a_change_of_rate_in_mid_file(read):
    first = encoded("adts", "aac", rate=16000)
    assert_is(read(first + encoded("adts", "aac"))[len(read(first)) + 1024 // 3 :])


@pytest.mark.parametrize("size", [0, 2000, 2 * len(SPEECH) - 200, 0x7FFFF000, 0xFFFFFFFF])
@pytest.mark.parametrize("whole", [0, None])
def test_a_wav_whose_length_was_never_brought_up_to_date(read, size, whole):
    data = bytearray(written("WAV"))
    struct.pack_into("<I", data, 4, min(size + 36, 0xFFFFFFFF) if whole is None else whole)
    struct.pack_into("<I", data, 40, size)
    assert np.array_equal(read(data), read(written("WAV")))


@pytest.mark.parametrize(
    "tag", [b"LIST\x10\0\0\0INFOINAM\4\0\0\0Zo\xeb\0", b"ID3\3\0\0\0\0\0\x64" + bytes(100), b"TAG" + b"x" * 125]
)
def test_a_tag_after_a_wav_s_sound_is_not_heard(read, tag):
    assert np.array_equal(read(written("WAV") + tag), read(written("WAV")))


def test_a_flac_that_declares_the_length_of_a_piped_wav(read):
    data = written("FLAC")
    assert_is(read(data[:22] + (0x3FFFF800).to_bytes(4) + data[26:]))


@pytest.mark.parametrize("codec", ["VORBIS", "OPUS"])
def test_an_ogg_whose_recorder_was_killed_keeps_its_unfinished_page(read, tmp_path, codec):
    soundfile.write(file := io.BytesIO(), SPEECH, RATE, codec, format="OGG")
    data, whole = file.getvalue(), read(file.getvalue())
    last = data.rfind(b"OggS")
    between_pages = read(data[:last])
    assert RATE < len(between_pages) < len(whole) and not headers.stops_inside_a_page(tmp_path / "round")
    assert np.allclose(between_pages[:-200], whole[: len(between_pages) - 200], atol=1e-4)
    inside = read(data[: last - 1])
    assert len(between_pages) - samples(0.04) < len(inside) and headers.stops_inside_a_page(tmp_path / "round")


@pytest.mark.parametrize(("container", "codec"), [("flac", "flac"), ("mp3", "libmp3lame"), ("adts", "aac")])
def test_a_stream_that_stops_inside_a_frame_loses_only_that(read, container, codec):
    data = encoded(container, codec, piped=True)
    assert len(read(data[:-60])) > len(SPEECH) - samples(0.1)


@pytest.mark.parametrize("container", ["WAV", "RF64", "AIFF", "FLAC", "MP3", "webm", "ipod", "faststart"])
@pytest.mark.parametrize("share", [0.001, 0.9])
def test_a_file_that_is_shorter_than_it_says_is_refused(read, tmp_path, container, share):
    if container == "faststart":  # its index comes first
        source = av.open(io.BytesIO(encoded("ipod", "aac")))
        with source, av.open(tmp_path / "fast.m4a", "w", options={"movflags": "faststart"}) as output:
            track = output.add_stream_from_template(source.streams[0])
            for packet in filter(lambda packet: packet.size, source.demux()):
                packet.stream = track
                output.mux(packet)
        data = (tmp_path / "fast.m4a").read_bytes()
    elif container.isupper():
        data = written(container)
    else:
        data = encoded(container, "aac" if container == "ipod" else "libopus")
    assert_is(read(data))
    with pytest.raises(UserError, match="damaged"):
        read(data[: int(len(data) * share)])


def test_a_flac_that_is_damaged_in_the_middle_is_refused(read):
    data = written("FLAC")
    with pytest.raises(UserError, match="damaged"):
        read(data[:20000] + bytes(50) + data[20050:])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("round.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:9\n#EXTINF:9,\nother.aac\n#EXT-X-ENDLIST\n"),
        ("round.wav", "ffconcat version 1.0\nfile other.aac\n"),
    ],
)
def test_a_playlist_is_not_followed(read, name, text):
    read(encoded("adts", "aac"), "other.aac")
    with pytest.raises(UserError, match="not audio"):
        read(text.encode(), name)


@pytest.mark.posix
@pytest.mark.parametrize(
    "name", ["concat:other.wav", "12:30 round %d?.wav", "\udce9.wav"][: 2 + (sys.platform == "linux")]
)
def test_a_name_is_only_ever_a_file_s(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    files.write(Path("other.wav"), SPEECH[:100])
    with pytest.raises(UserError, match="No such file"):
        files.read(Path(name))
    files.write(Path(name), SPEECH)
    assert_is(files.read(Path(name)))


def test_a_file_with_no_samples(tmp_path):
    files.write(tmp_path / "round.wav", SPEECH[:0])
    with pytest.raises(files.NoSoundError):
        files.read(tmp_path / "round.wav")
