"""The sounds of any card game."""

import numpy as np

from voicehost.audio.effects import glide, synthesized

PENALTY = synthesized("penalty", lambda: np.concatenate([glide(311, 294, 0.14, 0.8), glide(247, 196, 0.26, 0.8)]))
