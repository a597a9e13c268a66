"""A class, and a quick way through its rounds."""

_FIRST_NAMES = (
    "Ana Ben Cleo Dev Eve Finn Gus Hana Ivy Jack Kofi Lena Mia Noah Omar Priya Quinn Rosa Sam Tariq "
    "Uma Vik Wen Xavier Yusuf Zoë Alfie Bella Chidi Daisy Elsie Freya George Harry Isla Jacob Kai Leo Maximiliana Nia"
)
PUPILS = tuple(_FIRST_NAMES.split())


def point_for(evening, answer):
    """Returns what the host says to that answer to "which team?"."""
    evening.until("round")
    state = evening.host.game.state
    subjects = evening.host.game._subjects
    word = subjects.examples(subjects[state.card.subject], state.letter, state.winning_words(state.card.subject))[0]
    assert "Which team?" in evening.round(word)
    return evening.type(answer)
