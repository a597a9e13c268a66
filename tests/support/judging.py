from tests.support.evening import MEN
from voicehost.games.last_word.judging import judge
from voicehost.wordplay.verdict import report


def judged(recognizer, sound, subject=MEN, letter="C", buzz=None):
    return report(judge(lambda: [sound], recognizer, subject, letter, buzz))


def verdicts(result):
    return [(answer["answer"] or answer["heard"], answer["verdict"]) for answer in result["answers"]]
