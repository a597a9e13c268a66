"""In Last Word, only a doubt that could change who scores is put to the table."""

import pytest

from voicehost.wordplay.rules.answers import Answer, worth_asking


def call(word, speaker=None, rivals=(), **more):
    return Answer(word, frozenset([word]), 0, speaker=speaker, rivals=frozenset(rivals), **more)


def bath(speaker=None, **more):
    return call("bath", speaker, ["back"], unclear=True, **more)


@pytest.mark.parametrize(
    ("calls", "asked"),
    [
        ([call("bed", "Ana"), bath("Ben")], None),
        ([call("bed"), bath()], None),
        ([call("back", "Ana"), bath("Ben")], 1),
        ([call("back", "Ben"), bath("Ben")], None),
        ([call("bed", "Ana"), bath("Ben", close=True)], 1),
        ([call("bat", "Ana", ["back"], unclear=True), bath("Ben")], 1),
        ([call("bed", "Ana"), call("bath", "Ben", unclear=True)], 1),
        ([call("bath", "Ben", unclear=True)], 0),
        ([call("bed", "Ana"), call("blob", "Ana", listed=False)], None),
        ([call("bed"), call("blob", listed=False)], 1),
        ([call("bed", "Ana"), call("blob", "Ben", listed=False), call("blip", "Ana", listed=False)], 2),
        ([call("bed", "Ana"), call("bin", "Ben", tied=True)], 1),
        ([], None),
    ],
)
def test_what_is_asked(calls, asked):
    assert worth_asking(calls) == asked
