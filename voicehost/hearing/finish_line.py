"""The margins around the buzzer's onset."""

from voicehost.audio.clock import samples

GUARD = samples(0.02)  # codecs and resamplers smear a tone's start this far back
CLICK = samples(0.04)  # a tone's start splashes over every frequency for this long
AFTER = samples(0.28)  # the sound that it takes to see whether a word ended near the onset
TOO_CLOSE = samples(0.06)  # even a word that plainly ends this near the onset is put to the table
