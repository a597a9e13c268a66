"""Last Hand Standing's sounds."""

import numpy as np

from voicehost.audio.clock import samples
from voicehost.audio.effects import clicks, glide, rustle, synthesized

DICE = synthesized("dice", lambda: clicks([0.04, 0.05, 0.04, 0.07, 0.1], 8))
KNIFE = synthesized("knife", lambda: np.concatenate([rustle(0.12, 1)[::-1] / 2, glide(160, 60, 0.14, 0.5)]))
HEAL = synthesized("heal", lambda: np.concatenate([glide(660, 660, 0.1), glide(880, 990, 0.22)]))
ZAP = synthesized("zap", lambda: glide(2400, 300, 0.28, 1) * np.sign(np.sin(np.arange(samples(0.28)) / 40)))
TRAP = synthesized("trap", lambda: np.concatenate([rustle(0.04, 1), glide(120, 90, 0.18, 1)]))
