"""Pairs subjects with letters, so that no pair returns while another is left."""

import random
from dataclasses import replace
from itertools import count

from voicehost.games.last_word.rules.state import State
from voicehost.wordplay.rules.deck import Counts, card_at, draw_letter, is_short, letters_to_deal, suiting_most


def turned(state: State, answers: tuple[Counts, ...]) -> State:
    """With the next letter. Where each holds a subject, one short list gives any letter to all, which is fair."""
    cards = [state.card] if state.card else [player.card for player in state.players if player.card]
    subjects, counts = {card.subject for card in cards}, suiting_most(answers)
    earlier = [letter for subject, letter in state.played if subject in subjects]
    letter = None
    if state.letter_rule == "one" or (state.letter_rule == "auto" and not any(map(is_short, answers))):
        rng = random.Random(f"{state.seed}/round/{state.letters}")
        letter = draw_letter(counts, state.letter, rng, state.difficulty, earlier)
    state = replace(state, letter=letter, letters=state.letters + 1)
    if state.card is None:
        return state  # the pair is known once somebody opens
    subject = state.card.subject
    is_played_out = letter and letters_to_deal(counts).keys() <= {*earlier, letter}
    played_out = (*(each for each in state.played_out if each != subject), *[subject] * bool(is_played_out))
    return replace(state, played=(*state.played, (subject, letter)), played_out=played_out)


def next_shared_card(state: State) -> int:
    """Its number. A subject with no new letter is passed over while another has one."""
    with_any_letter = {subject for subject, letter in dict(state.played).items() if letter is None}
    waiting = {card.subject for card in state.cards} - with_any_letter - set(state.played_out)
    # A skip must not bring back the subject that was skipped.
    passed_over = state.played_out if waiting - {state.card and state.card.subject} else ()
    return next(n for n in count(state.dealt) if card_at(state.cards, state.seed, n).subject not in passed_over)
