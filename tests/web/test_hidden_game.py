"""A whole game with secret subjects: a board and three phones in Chromium, and answers spoken into a simulated room."""

import json
import re

from tests.support.evening import RoomEvening
from tests.support.voices import spoken
from voicehost.audio.clock import samples, seconds
from voicehost.words.wordlist import Wordlist

SEED = 918_273_645
VOICES = {"Ana": "slt", "Ben": "rms", "Cleo": "awb"}
LISTS = {
    "Countries": "Canada Colombia Cambodia China Cuba",
    "Wild animals": "Crocodile Camel Chimpanzee Cobra Cheetah",
    "Vegetables": "Cucumber Cabbage Celery Cauliflower Carrot",
    "Drinks": "Coffee Champagne Cocktail Cappuccino Cider",
    "Big cities": "Chicago Copenhagen Cambridge Cleveland Cairo",
    "Things to wear": "Costume Cardigan Collar Coat Cap",
    "Jobs": "Carpenter Captain Comedian Chemist Chef",
    "Buildings": "Castle Cathedral Cinema Cottage Church",
}
DECK = [Wordlist(title, tuple((word,) for word in words.split())) for title, words in LISTS.items()]


def subject_of(host, player):
    return host.game.state.player(player).card.subject


class Secrets:
    """Checks each message that each page has been sent against what that page was entitled to by then."""

    def __init__(self, room):
        self.room, self.called, self.checked = room, set(), 0
        self._held = {name: set() for name in (*VOICES, None)}
        self._timers = set()

    def note_deal(self):
        state = self.room.host.game.state
        for player in state.players:
            self._held[player.name] |= {player.card.subject} if player.card else set()
        self._timers |= {f"{state.seconds:.6f}"[:-2]} if state.seconds else set()

    def check(self):
        self.note_deal()
        self.room.catch_up()
        keys = self.room.screen.keys
        for tab in self.room.tabs:
            titles = LISTS.keys() - self._held[tab.seat] - self.called
            tokens = [keys.host, *(token for name, token in keys.seats if name != tab.seat)]
            for text in [*tab.received, tab.page.content()]:
                assert not [each for each in (*titles, *tokens, *self._timers, str(SEED)) if each in text], tab.seat
                self.checked += 1


def test_a_hidden_game_is_played_to_its_end_and_no_secret_strays(browser, living_room, whisper, announcer):
    evening = RoomEvening(whisper, announcer, mode="hidden", subjects=DECK, track=3, seconds="6-7", seed=SEED)
    room, host = living_room(evening, browser), evening.host
    board, secrets = room.board(), Secrets(room)

    def reach(moment, quiet=True):
        room.listen(lambda: host.view().moment == moment and not (quiet and evening.stage.speaking))
        secrets.check()

    def word_for(player, number=0):
        return LISTS[subject_of(host, player)].split()[number]

    def shout(word, player):
        evening.say(word, VOICES[player])
        room.listen(lambda: word in [each.text for each in host.view().board.words])
        room.sees(board, word)

    def positions():
        return [pawn.position for pawn in host.view().board.pawns]

    room.listen(lambda: host.view().moment == "rules")
    ana, ben, cleo = (room.phone(name) for name in VOICES)
    room.tap(ana, "Skip")

    # Each phone shows its own subject. Ben trades his in.
    reach("subject")
    for tab in (ana, ben, cleo):
        room.sees(tab, subject_of(host, tab.seat))
    traded = subject_of(host, "Ben")
    room.tap(ben, "Trade in")
    reach("opening")
    room.sees(ben, subject_of(host, "Ben"))
    assert traded not in ben.text and not ben.button("Trade in").count()
    assert board.faults() == ana.faults() == []
    board.picture("opening"), ana.picture("phone-opening")

    # Ana opens aloud, and only then may the others see her subject.
    words, subject = [word_for("Ana", number) for number in range(4)], subject_of(host, "Ana")
    secrets.called.add(subject)
    evening.say(f"{subject}, {words[0]}", VOICES["Ana"])
    room.listen(lambda: host.view().moment == "round")
    buzzer = evening.room.now + samples(host.game.state.seconds)
    room.sees(board, subject)
    shout(words[1], "Ben")

    # Cleo's page reloads in mid-round, and is back in her seat with her secret.
    cleo.state.clear()
    cleo.page.reload()
    room.sees(cleo, subject_of(host, "Cleo"))
    assert cleo.seat == "Cleo" and words[1] in cleo.text
    shout(words[2], "Ana")
    board.picture("round"), cleo.picture("phone-round")

    # While nobody speaks, nothing is sent that could tell the time. Then Cleo just beats the buzzer.
    secrets.check()
    before = [(len(tab.received), tab.state["view"]) for tab in room.tabs]
    last = spoken(words[3], VOICES["Cleo"])
    evening.room.say(last, after=seconds(buzzer - evening.room.now - len(last)) - 0.25)
    room.listen(lambda: evening.room.now > buzzer - samples(0.3))
    room.catch_up()
    for tab, (count, view) in zip(room.tabs, before, strict=True):
        assert all(json.loads(text).get("view", view) == view for text in tab.received[count:])
        assert tab.state.keys() <= {"role", "view", "room", "seat", "invitation", "pong"}
    reach("who")
    room.tap(cleo, "That was me")
    reach("challenge")
    assert positions() == [0, 0, 1]
    assert re.search(rf"Photo finish{words[3]}, by 0\.\d seconds", board.text)
    assert board.page.locator(".wave path").count() > 50 and board.faults() == []
    board.picture("photo-finish")
    room.tap(ana, "Replay")
    reach("replay", quiet=False)
    assert board.page.locator(".playhead").count() == 1
    reach("challenge")

    # Ben challenges it, and the phones vote two to one that it stands.
    room.tap(ben, "Challenge")
    reach("vote")
    room.tap(ben, "No")
    room.sees(board, "Benhas voted")
    assert board.faults() == ana.faults() == []
    board.picture("vote"), ana.picture("phone-vote")
    room.tap(ana, "Yes")
    room.tap(cleo, "Yes")
    reach("opening")
    assert "2 for, 1 against." in evening.lines and positions() == [0, 0, 1]

    # Ana calls a Jump Start, and Ben wins it without giving his subject away.
    word = word_for("Ben")
    room.tap(ana, "Jump Start")
    reach("round")
    room.sees(board, "Anacalled Jump Start")
    shout(word, "Ben")
    reach("opening")
    assert positions() == [0, 1, 1]

    # Nobody answers Cleo's, which takes her to the finish.
    room.tap(cleo, "Jump Start")
    reach("round")
    reach("over")
    assert positions() == [0, 1, 3]
    for tab in room.tabs:
        room.sees(tab, "Cleo wins!")
    assert host.view().board.moments[0].text in board.text
    assert board.faults() == cleo.faults() == ben.errors == []
    board.picture("winner"), cleo.picture("phone-winner")
    assert secrets.checked > 500
