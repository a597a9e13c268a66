"""Tells from its name what sort of microphone a device is, since PortAudio reports nothing else about it."""

import re
from enum import IntEnum


class Kind(IntEnum):
    """From the worst for a table of players to the best."""

    VIRTUAL = 0  # it hears another program, or nothing
    PERSONAL = 1  # a headset or a phone
    BUILT_IN = 2  # or a sound server's default, or anything whose name says nothing
    WEBCAM = 3
    ADAPTER = 4  # a USB dongle or dock, whose socket may be empty. Some cheap microphones go by these names too
    EXTERNAL = 5
    TABLE = 6  # a make that is known for table microphones


# The first that matches decides.
_NAMES = {
    Kind.VIRTUAL: r"monitor|loopback|stereo ?mix|what u hear|virtual|blackhole|soundflower|zoomaudio|teams audio|krisp"
    r"|vb-audio|voicemeeter|voicemod|steam streaming|nvidia (broadcast|rtx)|aggregate|sonar|wave link|droidcam|\bcamo\b"
    r"|\b(obs|ndi|loom)\b|line in|\bline \(|hdmi|s/?pdif|digital (in|audio)|capture card|cam link",
    Kind.PERSONAL: r"head(set|phone)|hands-?free|bluetooth|(air|ear) ?pods|buds|beats|iphone|ipad|oculus|controller"
    r"|\bw[hf]-|arctis|hyperx cloud|jabra (evolve|elite)",
    Kind.TABLE: r"yeti|snowball|(solo|quad|duo)cast|\br[oø]de\b|nt-usb|\bat2\d{3}|atr2\d{3}|samson|shure|fifine"
    r"|maono|tonor|seiren|wave[: ](1|3|neo)|jlab talk|jabra speak|powerconf|speakerphone|conference|respeaker|\bmxl\b",
    Kind.WEBCAM: r"cam\b|camera|facetime|brio|\bc[2-9]\d\d\b|kiyo|\bdisplay\b",
    Kind.BUILT_IN: r"built-?in|internal|integr|int[ée]gr|macbook|imac|array|realtek|conexant|synaptics|cirrus|intel\b"
    r"|amd audio|high definition audio|\bhda?\b|\bsof-|\bacp|dmic|surface|senary",
    Kind.ADAPTER: r"(^|\()(generic )?usb[ \d.]*(pnp |advanced )?(audio|sound)|c-media|dock|dongle|adapter|codec",
    Kind.EXTERNAL: r"usb|\bmi[ck]",
}
_TELEPHONE_RATE = 24_000  # Bluetooth microphones give no more


def kind_of(name: str, rate: int) -> Kind:
    kind = next((kind for kind, names in _NAMES.items() if re.search(names, name, re.IGNORECASE)), Kind.BUILT_IN)
    is_bluetooth = kind in (Kind.BUILT_IN, Kind.EXTERNAL) and rate <= _TELEPHONE_RATE and "usb" not in name.lower()
    return Kind.PERSONAL if is_bluetooth else kind
