"""What is offered and fetched at set-up. The downloads themselves are tested in tests/models."""

import time

import pytest

from voicehost.errors import UserError
from voicehost.hearing import backends
from voicehost.hearing.offers import Offers
from voicehost.hearing.parakeet.window import Model
from voicehost.models import install
from voicehost.storage.settings import saved_recognizer

FILES = {"parakeet": ["parakeet.onnx"], "whisper": ["model.bin", "tokenizer.json", "adapter.txt"]}


@pytest.fixture
def hub(empty_cache, monkeypatch):
    """The names of the models that it has."""

    def download(entry):
        if entry.name not in names:
            raise UserError("No connection.")
        (empty_cache / entry.name).mkdir(parents=True, exist_ok=True)
        for file in FILES[entry.kind]:
            (empty_cache / entry.name / file).touch()

    names = {"parakeet", "whisper-base"}
    monkeypatch.setattr(install, "download", download)
    return names


def set_up(answer=None, light=False):
    notes = []
    Offers(notes.append, None if answer is None else lambda _: answer).set_up(None, light)
    return " ".join(notes), backends.choose_model(None).name


@pytest.mark.parametrize(("answer", "model"), [(None, "parakeet"), ("", "parakeet"), ("l", "whisper-base")])
def test_the_first_set_up_says_what_it_costs_and_does_not_ask_again(hub, answer, model):
    said, chosen = set_up(answer)
    assert ("2.4 GB, of which 0.6 GB is kept" in said, chosen) == (True, model)
    assert set_up("y") == ("", model)


@pytest.mark.parametrize("name", [None, "parakeet"])
def test_the_full_choice_comes_with_its_second_opinion(hub, name):
    Offers(print, None).set_up(name)
    assert [model.name for model in backends.choose_models(None)] == ["parakeet", "whisper-base"]


def test_the_light_choice_stands_in_for_a_default_that_cannot_be_had(hub):
    hub.remove("parakeet")
    assert set_up()[1] == "whisper-base"


@pytest.mark.parametrize(
    ("answer", "online", "model"),
    [(None, True, "whisper-base"), ("", True, "whisper-base"), ("y", False, "whisper-base"), ("y", True, "parakeet")],
)
def test_the_owner_of_an_older_model_is_offered_the_new_one_once(hub, answer, online, model):
    backends.choose_model("whisper")
    if not online:
        hub.clear()
    said, chosen = set_up(answer)
    assert ("voicehost models download parakeet" in said, chosen) == (True, model)
    assert set_up("y") == ("", model)


@pytest.mark.parametrize(("answer", "saved"), [("y", "whisper-base"), ("", None)])
def test_a_slow_machine_is_offered_the_light_choice(hub, answer, saved):
    notes = []
    assert Offers(notes.append, lambda _: answer).takes_the_light_one() == bool(saved)
    assert "voicehost models use whisper-base" in notes[0]
    assert saved_recognizer() == saved


@pytest.mark.slow
def test_a_slow_machine_is_noticed(monkeypatch):
    monkeypatch.setattr(Model, "window", lambda *_: time.sleep(0.6))
    assert backends.load(backends.choose_model("parakeet")).too_slow
