"""Last One's sounds."""

import numpy as np

from voicehost.audio.effects import clicks, glide, rustle, synthesized

CARD = synthesized("card", lambda: rustle(0.09, 3))
SHUFFLE = synthesized("shuffle", lambda: clicks([0.028] * 16, 2))
ATTACK = synthesized("attack", lambda: np.concatenate([glide(220, 330, 0.1, 1), glide(330, 520, 0.2, 1)]))
BELL = synthesized("bell", lambda: glide(1568, 1568, 0.3) + glide(3951, 3951, 0.3) / 3)
