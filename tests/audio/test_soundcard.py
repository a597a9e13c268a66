"""Misbehaving devices, on real PortAudio and the virtual sound card. These wait for conditions, not for seconds."""

import os
import signal
import subprocess
import time
from contextlib import ExitStack, closing

import numpy as np
import pytest

from voicehost.audio import connection, sounds
from voicehost.audio.buzzer import ANYWHERE, find_buzzer
from voicehost.audio.clock import BLOCK, RATE, decibels, samples, silence
from voicehost.audio.device import Sound
from voicehost.audio.soundcard import SoundCard
from voicehost.audio.speaker import FAINT_HISS, WAKING_HISS
from voicehost.errors import UserError
from voicehost.hearing.live import LONGEST_DELAY
from voicehost.host.messages import AudioGap, SoundBack, SoundLost
from voicehost.host.sound_watch import SoundWatch

# The sound server converts any rate and channels, so a device that refuses them has to be put in PortAudio's place.
ONLY_48_KHZ = """
import sounddevice
real = sounddevice.RawInputStream
def picky(rate, size, index, channels, *rest):
    if (rate, channels) != (48000, 2):
        raise sounddevice.PortAudioError("Invalid sample rate")
    return real(rate, size, index, channels, *rest)
sounddevice.RawInputStream = picky
"""
# In a computer's sleep only the wall clock goes on, which cannot be caused here.
SLEEPS = """
import os, time
real = time.time
time.time = lambda: real() + 600 * os.path.exists({lid!r})
"""
STEREO = 'pcm."Stereo interface" { type asym capture.pcm { type pulse device "right" } }'


@pytest.fixture
def open_card(sound_card, monkeypatch):
    for name, value in sound_card.variables.items():
        monkeypatch.setenv(name, value)
    with ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(closing(SoundCard(*arguments, **options)))


def read_until(card, condition):
    for _ in range(samples(40) // BLOCK):
        if condition(block := card.read()):
            return block
    raise AssertionError("it never happened")


def hears_its_buzzer(card):
    """In time to judge a round by. Tries again if a busy machine broke the sound up."""
    for _ in range(10):
        card.playlist.add(Sound("buzzer", sounds.buzzer()))
        read_until(card, lambda block: block.played and block.played.first and block.played.sound.kind == "buzzer")
        heard = np.concatenate([card.read().microphone for _ in range(samples(2) // BLOCK)])
        if (onset := find_buzzer(heard, ANYWHERE)) is not None:
            return onset < LONGEST_DELAY
    return False


def worker_of(card):
    return card._input.stream._process.pid


def test_an_unplugged_microphone_leaves_the_speaker_playing_and_is_picked_up_again(sound_card, open_card):
    card = open_card()
    sound_card.unplug_microphone()
    assert read_until(card, lambda block: block.missing).hole
    card.playlist.add(Sound("speech", silence(BLOCK), "Plug it in"))
    assert read_until(card, lambda block: block.played).missing == ("microphone",)
    sound_card.plug_microphone()
    read_until(card, lambda block: not block.missing)
    assert card.microphone.name == "Table USB microphone"
    assert hears_its_buzzer(card)


def test_another_microphone_stands_in_until_the_chosen_one_returns(sound_card, open_card, monkeypatch):
    monkeypatch.setattr(connection, "STAND_IN_AFTER", 0)
    monkeypatch.setattr(connection, "_LOOK_BACK_SECONDS", 0.2)
    notices = []
    card = open_card(notice=notices.append)
    sound_card.unplug_microphone()
    read_until(card, lambda block: notices and not block.missing)
    sound_card.plug_microphone()
    read_until(card, lambda _: card.microphone.name == "Table USB microphone")
    assert "USB" not in notices[0] and notices[-1] == 'The microphone is now "Table USB microphone".'


def test_a_frozen_sound_server_blocks_nothing_and_thaws(sound_card, open_card):
    card = open_card()
    sound_card.server.send_signal(signal.SIGSTOP)
    card.playlist.add(Sound("rest", silence(samples(2))))
    read_until(card, lambda block: block.played and block.played.last)
    read_until(card, lambda block: block.missing == ("microphone", "speaker"))
    sound_card.thaw()
    read_until(card, lambda block: not block.missing)
    assert hears_its_buzzer(card)


def test_a_crash_in_portaudio_and_an_overflow_are_holes(open_card):
    card = open_card()
    os.kill(worker_of(card), signal.SIGSEGV)
    read_until(card, lambda block: block.missing)
    read_until(card, lambda block: not block.missing and not block.hole)
    worker = worker_of(card)
    os.kill(worker, signal.SIGSTOP)
    time.sleep(0.7)  # longer than any buffer
    os.kill(worker, signal.SIGCONT)
    read_until(card, lambda block: block.hole)


def test_a_closed_lid_is_a_hole_though_the_stream_shows_no_break(open_card, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(SLEEPS.format(lid=str(tmp_path / "closed")))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    card = open_card()
    read_until(card, lambda block: not block.hole)
    (tmp_path / "closed").touch()
    assert not read_until(card, lambda block: block.hole).missing


def test_a_microphone_with_48_khz_stereo_only_and_signal_on_the_second_channel_works(
    sound_card, open_card, tmp_path, monkeypatch
):
    wiring = "source_name=right master=air.monitor remix=no channels=2 master_channel_map=aux0,mono"
    sound_card.pactl("load-module", "module-remap-source", *wiring.split(), "channel_map=front-left,front-right")
    sound_card.alsa.write_text(sound_card.alsa.read_text() + STEREO)
    (tmp_path / "sitecustomize.py").write_text(ONLY_48_KHZ)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    card = open_card("stereo")
    stream = card._input.stream
    assert (stream.format.rate, stream.format.channels) == (48000, 2)
    assert hears_its_buzzer(card)
    assert not np.frombuffer(stream.latest.content, np.float32)[::2].any()


def test_the_microphone_can_be_changed_while_running_and_a_failure_keeps_the_old_one(open_card):
    card = open_card("muted")
    assert card.microphones()[0] == "Table USB microphone"
    card.use_microphone("Table USB microphone")
    with pytest.raises(UserError, match="Choose from"):
        card.use_microphone("Snowball")
    assert hears_its_buzzer(card)


def test_the_system_s_mute_switch_pauses_the_game_and_lets_it_go_on(sound_card, open_card):
    card, watch, events = open_card(), SoundWatch(lambda _: None), []

    def until(kind):
        events.clear()
        read_until(card, lambda block: events.extend(watch.check(block)[1]) or any(isinstance(e, kind) for e in events))

    room = sound_card.start_speaking(np.random.default_rng(0).normal(0, 0.003, samples(120)).astype(np.float32))
    try:
        read_until(card, lambda block: decibels(block.microphone) > -60)
        read_until(card, lambda block: watch.check(block) and watch._mute._lively > watch._mute._proof)
        sound_card.pactl("set-source-mute", "microphone", "1")
        until(SoundLost)
        assert isinstance(events[0], AudioGap) and "Unmute it" in events[-1].line
        sound_card.pactl("set-source-mute", "microphone", "0")
        until(SoundBack)
    finally:
        room.kill()
        room.wait()


@pytest.mark.parametrize(("hiss", "gate_dbfs"), [(FAINT_HISS, -100), (WAKING_HISS, -60)])
def test_a_tv_that_gates_silence_is_never_given_any(sound_card, open_card, hiss, gate_dbfs):
    card = open_card(hiss=hiss)
    card.playlist.add(Sound("rest", silence(samples(0.5))))
    read_until(card, lambda block: block.played and block.played.last)
    card.playlist.add(Sound("rest", silence(samples(0.5))))  # as in a round, and then nothing, as between lines
    command = ["parec", "-d", "loudspeaker.monitor", "--format=float32le", "--channels=1", "--latency-msec=50"]
    with subprocess.Popen([*command, f"--rate={RATE}"], env=sound_card.environment, stdout=subprocess.PIPE) as tv:
        given = np.frombuffer(tv.stdout.read(4 * samples(1.5)), np.float32)
        tv.kill()
    assert all(gate_dbfs < decibels(stretch) < hiss + 3 for stretch in given.reshape(3, -1))
