"""A subject as the plain text that reads back the same."""

import re

from voicehost.words.files.draft import FORMAT
from voicehost.words.files.line import without_bullet
from voicehost.words.spelling import key
from voicehost.words.wordlist import Wordlist

_LONGEST_NAME = 60
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # which Windows will not have as file names


def as_text(subject: Wordlist) -> str:
    lines = [f"# {'replaces' if subject.replaces else 'extends' if subject.extends else 'title'}: {subject.title}"]
    lines += [f"# pack: {', '.join(subject.packs)}"] if subject.packs else []
    # The oldest format that can hold it, so that an earlier release reads all that it can.
    version = FORMAT if subject.definitions else 1
    lines += [f"# format: {version}"]
    lines += [f"# includes: {'; '.join(subject.includes)}"] if subject.includes else []
    lines += subject.comments
    hints: dict[str, str] = {}
    for hint, form in subject.hints:
        hints[form] = f"{hints.get(form, '')} | sounds like: {hint}"
    definitions = {answer: f" = {definition}" for answer, definition in subject.definitions}
    obscure: list[str] = []
    for forms in subject.answers:
        line = as_line(" | ".join(form + hints.get(form, "") for form in forms)) + definitions.get(forms[0], "")
        (obscure if forms[0] in subject.obscure else lines).append(line)
    lines += ["# obscure:", *obscure] if obscure else []
    return "\n".join(lines) + "\n"


def file_stem(title: str) -> str:
    """Only letters, digits and hyphens, so that no title can name another folder."""
    stem = "-".join(re.findall(r"[^\W_]+", re.sub("['’]", "", title.lower())))[:_LONGEST_NAME]
    return f"subject-{stem}" if not key(stem) or _DEVICES.fullmatch(stem) else stem


def as_line(line: str) -> str:
    """In quotes, if it would be read as anything but one answer."""
    if re.search(r'[,;"=]|^[#\d]|^```|:$', line) or without_bullet(f"{line} ") != f"{line} ":
        return '"' + line.replace('"', '""') + '"'
    return line
