import pytest

from voicehost.audio.choice import NoDeviceError, Port, ranked, with_whole_names
from voicehost.errors import UserError

PORTS = [
    Port(0, "Monitor of USB Audio", 48000, 2),
    Port(1, "Built-in Microphone", 44100, 1, is_default=True),
    Port(2, "HD Webcam: USB Audio", 16000, 1),
    Port(3, "Yeti: USB Audio", 48000, 2, on_default_api=False),
    Port(4, "Yeti: USB Audio", 48000, 2),
]


def test_a_usb_microphone_is_preferred_to_a_webcam_and_the_default():
    assert [port.index for port in ranked(PORTS, "input", None)] == [4, 3, 2, 1, 0]


def test_the_speaker_is_the_default_rather_than_the_microphone_s_headphone_socket():
    assert ranked(PORTS, "output", None)[0].index == 1


def test_part_of_a_name_chooses():
    assert [port.index for port in ranked(PORTS, "input", "built")] == [1]


def test_an_unknown_name_lists_the_choices():
    with pytest.raises(UserError, match=r'No microphone has "Snowball".*"Built-in Microphone"'):
        ranked(PORTS, "input", "Snowball")


def test_no_microphone_points_to_the_demo():
    with pytest.raises(NoDeviceError, match="voicehost demo"):
        ranked([], "input", None)


def on_windows(*names, default=0):
    """As PortAudio lists these devices: under four APIs, with two aliases of the default."""
    rows = [("Microsoft Soundmapper - Input", "MME"), *((name[:31], "MME") for name in names)]
    rows += [(name, "Windows DirectSound") for name in ("Primary Sound Capture Driver", *names)]
    rows += [(name, "Windows WASAPI") for name in reversed(names)]
    rows += [("Microphone (Realtek HD Audio Mic input)", "Windows WDM-KS"), ("Mic (USB Unplugged)", "Windows WDM-KS")]
    listed = [Port(n, name, 44100, 2, n == default + 1, api == "MME", api) for n, (name, api) in enumerate(rows)]
    return with_whole_names(listed)


def on_a_mac(*names, default=0):
    return [Port(n, name, 48000, 1, n == default, api="Core Audio") for n, name in enumerate(names)]


ARRAY, YETI = "Microphone Array (Intel® Smart Sound Technology)", "Microphone (Yeti Stereo Microphone)"


@pytest.mark.parametrize(
    "name",
    ["Yeti Stereo Microphone", "Blue Snowball", "HyperX SoloCast", "USB PnP Audio Device", "Acme PageControl Mic"],
)
def test_an_external_microphone_beats_the_built_in_one_and_other_programs(name):
    mac = on_a_mac("MacBook Air Microphone", "Ana's iPhone Microphone", "ZoomAudioDevice", "Bose QC45", name)
    windows = on_windows(ARRAY, "Headset (Bose QC45)", "Microphone (NVIDIA Broadcast)", f"Microphone ({name})")
    assert ranked(mac, "input", None)[0].name == name
    assert ranked(windows, "input", None)[0].name == f"Microphone ({name})"
    assert ranked(mac[:-1], "input", None)[0].is_default and ranked(on_windows(ARRAY), "input", None)[0].is_default


@pytest.mark.parametrize("default", [0, 1])
@pytest.mark.parametrize("real", ["Yeti Stereo Microphone", "Acme PageControl Mic"])
def test_a_dongle_never_beats_a_microphone(real, default):
    assert ranked(on_a_mac("USB Audio Device", real, default=default), "input", None)[0].name == real
    found = on_windows("Microphone (2- USB Audio Device)", f"Microphone ({real})", default=default)
    assert real in ranked(found, "input", None)[0].name


def test_earphones_that_have_become_the_default_do_not_listen_to_the_table():
    found = [Port(0, "Ben's Sony", 16000, 1, is_default=True), Port(1, "MacBook Pro Microphone", 48000, 1)]
    assert ranked(found, "input", None)[0].index == 1


def test_windows_shows_each_device_once_by_its_whole_name():
    found = ranked(on_windows(ARRAY, YETI), "input", None)
    assert list(dict.fromkeys(port.name for port in found)) == [YETI, ARRAY]
    assert found[0].api == "MME"


def test_names_that_are_cut_to_the_same_stay_apart():
    names = [f"Microphone (A Very Long Make, Model {number})" for number in (1, 2)]
    assert {port.name for port in on_windows(*names) if port.api == "MME"} == set(names)


@pytest.mark.parametrize("saved", [YETI, YETI[:31], "Microphone (3- Yeti Stereo Micr"])
def test_a_microphone_is_known_again_in_another_socket(saved):
    moved = ranked(on_windows(ARRAY, "Microphone (2- Yeti Stereo Microphone)"), "input", saved)[0]
    assert (moved.label, moved.api) == (YETI, "MME")
