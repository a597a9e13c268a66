"""Tells a microphone that has been muted from one that is always silent between words."""

from voicehost.audio.clock import BLOCK, Samples, decibels, samples
from voicehost.system import by_system

SILENT_CURE = "Unmute it{}, or choose another with --mic.".format(
    by_system(
        linux="",
        macos=", let this terminal use it (System Settings, Privacy & Security, Microphone)",
        windows=", let desktop apps use it (Settings, Privacy & security, Microphone)",
    )
)

DEAD_DBFS = -84  # zeros, or the last bits of a converter
_LIVELY_DBFS = -76
_DEAD_FOR = samples(0.06)
_CLICK = samples(0.3)  # of the switch, and the microphone's power coming back
_WAKING = samples(1)  # some devices start with zeros
# How long it must have heard the room without a break, for silence to mean a mute.
_PROOF, _PROOF_IF_GATED = samples(4), samples(30)


class MuteWatch:
    """A noise gate gives the same zeros as a mute switch, so they count only from a microphone that shows no gate."""

    def __init__(self) -> None:
        self.has_heard = False
        self._now = self._lively = self._dead = 0
        self._proof = _PROOF
        self._muted_until = 0

    def is_muted(self, block: Samples) -> bool:
        level = decibels(block - block.mean())
        self._now += BLOCK
        self.has_heard |= level > DEAD_DBFS
        self._dead = self._dead + BLOCK if level < DEAD_DBFS else 0
        if self._dead and self._now <= self._muted_until:
            self._muted_until = self._now + _CLICK
        elif self._dead >= _DEAD_FOR:
            if self._lively >= self._proof:
                self._muted_until, self._proof = self._now + _CLICK, _PROOF
            elif self._now > _WAKING:
                self._proof = _PROOF_IF_GATED
            self._lively = 0
        elif level > _LIVELY_DBFS:
            self._lively += BLOCK
        return self._now <= self._muted_until
