"""Round Robin's sounds."""

import numpy as np

from voicehost.audio.effects import glide, synthesized

GOOD = synthesized("good", lambda: np.concatenate([glide(1047, 1047, 0.05), glide(1568, 1568, 0.13)]))
TIME_UP = synthesized("time up", lambda: np.concatenate([glide(392, 370, 0.16, 1), glide(311, 233, 0.36, 1)]))
