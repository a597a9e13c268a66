"""Each player holds a subject, in the open or on their phone, and a round begins when somebody calls theirs."""

from collections.abc import Sequence
from dataclasses import replace

from voicehost.audio.clock import samples
from voicehost.games.last_word import sentences as call
from voicehost.games.last_word.jump import JumpReferee
from voicehost.games.last_word.lines import letter_line
from voicehost.games.last_word.mode import SubjectMode
from voicehost.games.last_word.opening import Opened, Openings
from voicehost.games.last_word.rounds import signed_text
from voicehost.games.last_word.rules import moves
from voicehost.hearing.recognizer import Utterance
from voicehost.host import ALWAYS, Dialogue, Ear, Grammar, Intent, Moment, Said, Typed, listed, majority
from voicehost.host import sentences as say
from voicehost.speaking.letters import read_letter
from voicehost.wordplay.referee import Referee
from voicehost.words.matching import likeness
from voicehost.words.rude import is_rude
from voicehost.words.spelling import initial
from voicehost.words.wordlist import Wordlist

_READING_SECONDS, _FIRST_LOOK_SECONDS = 1.2, 4.0
_OPENING_SECONDS, _LAST_CHANCE_SECONDS = 20.0, 10.0
_SPELLED_NEARLY = 75  # of 100
_BREATH = samples(0.45)
_WHEN_STUCK = "Stuck? Say trade in, once a game. Or say jump start: if nobody else finds a word, you move two."
_ABOUT_SUBJECTS = (call.TRADE_IN, call.MY_SUBJECT, call.ALL_SUBJECTS)


class OwnSubjects(SubjectMode):
    def __post_init__(self) -> None:
        super().__post_init__()
        self._told: dict[str, tuple[str, bool]] = {}  # each player's subject when last announced, and if aloud
        self._letter_read = self._offered_for = 0  # by the letter's number

    def rules(self) -> list[str]:
        state = self.track.state
        held = "secret subject, on your phone" if state.mode == "hidden" else "subject"
        return [
            f"You each hold a {held}. I read a letter.",
            "To open a round, call your subject and a word, like: planets, Mars! Then everybody shouts words for it.",
            "The last one before the buzzer scores.",
        ]

    def turn(self) -> Dialogue[Said | bool | None]:
        track = self.track
        if track.state.phase == "deal":
            track.play(moves.Deal())
        first_look = not self._told
        news = self._news()
        if track.state.phase == "opening" and (self._letter_read or not news):
            self.talk.say(*news)
            return (yield from self._await_opening())
        seconds = _FIRST_LOOK_SECONDS if first_look else _READING_SECONDS
        # An interruption must not lose a subject that has yet to be read out.
        commands = (*_ABOUT_SUBJECTS, *self.corrections(), say.SEATS_CHANGED)
        if said := (yield from self.talk.offer(Moment.SUBJECT, news, commands, seconds * bool(news), hush=False)):
            return (yield from self._about_subjects(said))
        self._turn_a_letter()
        return None

    def _hands(self, without: Sequence[str] = ()) -> dict[str, Wordlist]:
        players = self.track.state.players
        return {p.name: self.subjects[p.card.subject] for p in players if p.card and p.name not in without}

    def _news(self) -> list[str]:
        """Lines for the subjects that have changed since they were last announced."""
        state, lines, secret = self.track.state, [], []
        for player in state.players:
            aloud = state.subject_of(player, None)
            now = (player.card.subject if player.card else "", bool(aloud))
            if aloud and self._told.get(player.name) != now:
                lines.append(f"{player.name}, your {'new ' * (player.name in self._told)}subject is: {aloud}.")
            elif self._told.get(player.name, ("",))[0] != now[0]:
                secret.append(player.name)
            self._told[player.name] = now
        if len(secret) == len(state.players):
            return ["Your subjects are on your phones. No peeking!"]
        return [f"{listed(secret)}, look at your phone{'s' * (len(secret) > 1)}."] * bool(secret) + lines

    def _about_subjects(self, said: Said) -> Dialogue[Said | None]:
        """Returns a command that is about something else."""
        state = self.track.state
        if said.intent is call.TRADE_IN:
            yield from self.swap(said, "trade-in")
        elif said.intent in (call.MY_SUBJECT, call.ALL_SUBJECTS):
            asked = said.value or (said.speaker if said.intent is call.MY_SUBJECT else None)
            subjects = {p.name: state.subject_of(p, None) for p in state.players if asked in (None, p.name)}
            self.talk.say(*(f"{name} has {subject}." for name, subject in subjects.items() if subject))
            if not all(subjects.values()):
                self.talk.say("That's a secret. Look at your phone.")
        else:
            return said
        return None

    def _turn_a_letter(self) -> None:
        self.track.play(moves.Turn(tuple(map(self.subjects.letters, self._hands().values()))))
        self.rounds.finish_shown = False

    def _await_opening(self) -> Dialogue[Said | bool | None]:
        talk, state, hands = self.talk, self.track.state, self._hands()
        letter, stuck = state.letter, self._offered_for == state.letters
        # Choosing the example by the subjects would give a hidden one away.
        secret = state.mode == "hidden"
        lines = [letter_line(letter)]
        if letter and self._letter_read != state.letters:
            lines = [read_letter(letter, lambda word: any(each.matcher.match(word) for each in hands.values()), secret)]
        self._letter_read = state.letters
        commands = (
            call.OPEN,
            call.JUMP_START,
            *[call.NEW_LETTER] * bool(letter),
            *_ABOUT_SUBJECTS,
            *self.corrections(),
            say.SEATS_CHANGED,
        )
        if stuck:
            talk.say(talk.lessons.once(_WHEN_STUCK))
        if stuck and letter:
            lines, commands = [f"Nobody? Shall I swap {letter} for a new letter?"], (say.YES, say.NO, *commands)
        ear = self._ear(Openings(hands, letter), commands)
        said = yield from talk.offer(
            Moment.OPENING, lines, commands, _LAST_CHANCE_SECONDS if stuck else _OPENING_SECONDS, ear
        )
        self._offered_for = state.letters if said is None else 0
        if said is None:
            if stuck:
                talk.say("A new letter, then." if letter else "")
                self._turn_a_letter()
            return False if stuck else None
        if isinstance(said.value, Opened):
            return (yield from self._open(said.value, said, hands))
        if said.intent is call.JUMP_START:
            return (yield from self._jump_start(said))
        if said.intent in (say.YES, say.NO, call.NEW_LETTER):
            if said.intent is not say.NO and (stuck or (yield from majority(talk, "A new letter. Agreed?", True))):
                self._turn_a_letter()
            return None
        return (yield from self._about_subjects(said))

    def _ear(self, openings: Openings, commands: Sequence[Intent]) -> Ear:
        grammar = Grammar((*commands, *ALWAYS), self.talk.slots)
        before: list[Utterance] = []

        def spoken(utterance: Utterance) -> Said | None:
            opened = openings.hear(utterance)
            # Speech is cut at short pauses now, so a command may come in two pieces.
            texts = [f"{each.heard} {utterance.heard}" for each in before if utterance.start - each.end < _BREATH]
            before[:] = [utterance]
            if utterance.phrase and likeness(utterance.heard, utterance.phrase) >= _SPELLED_NEARLY:
                texts.append(utterance.phrase)  # "trading" for "trade in"
            if opened and opened.on_letter:
                return Said.of(call.OPEN, opened=opened)
            said = next(filter(None, map(grammar.exactly, [*texts, utterance.heard])), None)
            return said or (Said.of(call.OPEN, opened=opened) if opened else None)

        def typed(event: Typed) -> Said | None:
            letter = self.track.state.letter
            name, text = signed_text(event, self.talk.party.spoken, None)
            subject = self._hands().get(name or "")
            match = subject.match(text, letter) if subject else None
            piece = Utterance(self.talk.now, self.talk.now, text)
            if name and match and match.exact and letter in (None, initial(match.phrase)):  # however long it is
                word = replace(piece, phrase=match.phrase, sure=True, speaker=name)
                return Said.of(call.OPEN, opened=Opened(name, (word,), piece.start))
            if said := grammar.typed(text):
                return replace(said, speaker=name)
            opened = openings.find([piece], name)
            if subject and not opened:  # whoever signs a word need not spell out their subject
                opened = openings.find([replace(piece, heard=f"{subject.title} {text}")], name)
                opened = None if openings.find([piece]) and not event.player else opened
            if opened and (opened.on_letter or not event.player):
                return Said.of(call.OPEN, opened=opened)
            # A phone's slip is not worth interrupting the table for.
            fits = letter in (None, initial(text))
            why = "isn't on my list, so it can't open" if fits else f"doesn't start with {letter}"
            self.talk.tell(event.player, f"{'That' if is_rude(text) else text} {why}.")
            return None

        return Ear(
            openings.phrases,
            lambda e: spoken(e) if isinstance(e, Utterance) else typed(e),
            shouted=True,
            leads=openings.leads,
        )

    def _open(self, opened: Opened, said: Said, hands: dict[str, Wordlist]) -> Dialogue[bool | None]:
        letter, word = self.track.state.letter, opened.words[0]
        if not opened.on_letter:
            heard = "That" if hands[opened.player].bars(word.heard) else word.heard.capitalize()
            self.talk.say(f"{heard} doesn't start with {letter}.")
            return None
        if opened.rival:
            self.talk.say("Which subject? Say more of it.")
            return None
        self.track.play(moves.Open(opened.player))
        subject = hands[opened.player]
        self.subjects.keep(subject)
        if said.source != "voice":  # or nobody else would know
            self.talk.say(f"{opened.player} opens. {subject.title}: {word.phrase or word.heard}!")
        referee = Referee(subject, letter, None, list(opened.words), hands, opened.player, opened.began)
        if said.source == "phone":
            referee.typed_by[word.end] = opened.player
        return (yield from self.rounds.play(referee)) or None

    def _jump_start(self, said: Said) -> Dialogue[bool | None]:
        if (name := (yield from self.whose(said, "Jump start! Who called it?"))) is None:
            self.talk.say("No jump start, then.")
            return None
        self.track.play(moves.JumpStart(name))
        out = self.track.state.sitting_out(name)
        self.talk.say(f"Jump start! {listed(out)} sit{'s' * (len(out) == 1)} out.")
        referee = JumpReferee(self._hands(without=out), self.track.state.letter)
        referee.began = self.talk.now  # a word called over that line counts
        return (yield from self.rounds.play(referee)) or None
