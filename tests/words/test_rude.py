import pytest

from voicehost.words.rude import is_rude


@pytest.mark.parametrize("text", ["shit", "Bullshit", "f**k", "you twat", "Wankers", "dick"])
def test_rude(text):
    assert is_rude(text)


@pytest.mark.parametrize(
    "text", ["Smartwatch", "Scunthorpe", "Shitake", "Blue tit", "Willy Wonka", "Cockatoo", "Bass", "Poo", "Essex"]
)
def test_harmless(text):
    assert not is_rude(text)


def test_some_are_names():
    assert not is_rude("Dick", as_a_name=True)
