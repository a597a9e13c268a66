import zipfile
from pathlib import Path

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from voicehost.words.files.reading import read_wordlists
from voicehost.words.files.writing import as_text, file_stem
from voicehost.words.wordlist import Wordlist, WordlistError

THINGS = "Apple\nCafé au lait\nPear\n"
TWO = {"Fruit": ("Apple", "Pear", "Plum"), "Bands": ("Earth, Wind & Fire", "Queen")}
BY_COLUMN = [["Fruit", "Bands"], ["Apple", "Earth, Wind & Fire"], ["Pear", "Queen"], ["Plum"]]
BY_ROW = [[title, answer] for title, answers in TWO.items() for answer in answers]


@pytest.fixture
def read(tmp_path):
    def read(data, name="nice_things.txt"):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return read_wordlists(tmp_path / name)

    return read


def forms(subjects):
    return {subject.title: subject.forms() for subject in subjects}


def save_workbook(path, **sheets):
    workbook = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    workbook.save(path)
    return path


@pytest.mark.parametrize(
    "data",
    [
        THINGS,
        "Apple\r\n\r\n  Café au lait \r\n\r\nPear\r\napple".encode("utf-8-sig"),
        "Apple\rCafé au lait\rPear".encode("utf-16"),
        ("\ufeff" + THINGS).encode("utf-16-be"),
        THINGS.encode("cp1252"),
        "```text\nApple\nCafe\u0301 au lait\n\x1b[32mPear\x1b[0m\n```\n",
        "# mine\n1. Apple\n- Café au lait\n• Pear\n",
        "(1)\tApple\nb) Café au lait\n\uf0b7\tPear\n",
        "1 Apple\n2 Café au lait\n3 Pear",
        "- [ ] Apple\n- [x] Café au lait\n•Pear",
        'Apple, "Café au lait", Pear',
        "Apple, Café au lait, and Pear",
        "1. Apple 2. Café au lait 3. Pear",
        "Apple; Café au lait;\nPear;",
        "Apple\tCafé au lait\tPear",
        "Apple,\nCafé au lait,\nPear",
        "Apple\n\nCafé au lait\nPear",
        f"Nice things\n{THINGS}",
        "Nice things: Apple, Café au lait, Pear",
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(read, data):
    assert forms(read(data)) == {"Nice things": ("Apple", "Café au lait", "Pear")}


@pytest.mark.parametrize(
    "text",
    [
        f"Snacks:\n{THINGS}",
        f"Title: Snacks\n{THINGS}",
        f"Snacks\n======\n{THINGS}",
        f"Snacks\n\n{THINGS}",
        "Snacks\n* Apple\n* Café au lait\n* Pear",
        "Snacks\nApple, Café au lait, Pear",
    ],
)
def test_a_title_line_is_no_answer(read, text):
    assert forms(read(text)) == {"Snacks": ("Apple", "Café au lait", "Pear")}


def test_a_first_line_that_echoes_the_file_s_name_is_its_title(read):
    assert forms(read("Our favourite dogs\nPug\nBoxer", "dogs.txt")) == {"Our favourite dogs": ("Pug", "Boxer")}
    assert forms(read("Fruit salad\nFig\nPlum", "fruit.txt")) == {"Fruit": ("Fruit salad", "Fig", "Plum")}


def test_numbers_and_punctuation_in_answers_survive(read):
    answers = ("7 Up", "3.5 inch disk", "20,000 Leagues", "A. A. Milne", '12" single', "AC/DC", "Star Wars: Andor")
    assert read("\n".join(answers))[0].forms() == answers


def test_an_ambiguous_line_is_named_with_how_it_was_read(read):
    [subject] = read("Abba\n\nBlur\nEarth, Wind & Fire\nQueen\n")
    assert subject.forms() == ("Abba", "Blur", "Earth, Wind & Fire", "Queen")
    assert 'nice_things.txt, line 1: "Abba" is taken for an answer' in subject.doubts[0]
    assert 'line 4: "Earth, Wind & Fire" is taken for one answer' in subject.doubts[1]


def test_settings_aliases_and_hints(read):
    [subject] = read("# title: \x1b[31mOdd\n# pack: Home, kids\n# format: 1\nSiobhan (sounds like shiv awn) | Vonnie\n")
    assert subject == Wordlist("Odd", (("Siobhan", "Vonnie"),), ("home", "kids"), (("shiv awn", "Siobhan"),))
    assert subject.answers_per_letter() == {"S": 1, "V": 1}
    assert subject.match("shiv awn").phrase == "Siobhan"


def test_a_title_alone_is_a_subject_without_a_list(read):
    assert read("# title: Attic") == [Wordlist("Attic", ())]


@pytest.mark.parametrize(
    "rows",
    [
        BY_COLUMN,
        [["Party lists"], [], *(["", *row] for row in BY_COLUMN)],
        [[*BY_COLUMN[0], "Remarks"], [*BY_COLUMN[1], "checked"], *BY_COLUMN[2:]],
        BY_ROW,
        [["Subject", "Answer"], *BY_ROW],
        [["#", "Word", "Category"], *([n, answer, title] for n, (title, answer) in enumerate(BY_ROW, start=1))],
        [["Subject", "Answer"], BY_ROW[0], ["", "Pear"], ["", "Plum"], [], *BY_ROW[3:]],
    ],
)
@pytest.mark.parametrize(("suffix", "separator"), [("csv", ","), ("csv", ";"), ("tsv", "\t"), ("xlsx", None)])
def test_a_table_by_column_or_by_row(read, tmp_path, rows, suffix, separator):
    if separator is None:
        subjects = read_wordlists(save_workbook(tmp_path / "x.xlsx", Sheet1=rows))
    else:
        quoted = ([f'"{cell}"' if separator in str(cell) else str(cell) for cell in row] for row in rows)
        subjects = read("\r\n".join(map(separator.join, quoted)), f"x.{suffix}")
    assert forms(subjects) == TWO


@pytest.mark.parametrize("text", [THINGS, f"Answer\n{THINGS}", f"Snacks\n{THINGS}", "Apple,Café au lait,Pear"])
def test_one_column_or_one_row(read, text):
    assert forms(read(text, "snacks.csv")) == {"Snacks": ("Apple", "Café au lait", "Pear")}


def test_columns_for_aliases_hints_and_packs(read):
    [subject] = read("subject,answer,aliases,sounds like,pack\nNames,Siobhan,Vonnie,shiv awn,people", "x.csv")
    assert subject == Wordlist("Names", (("Siobhan", "Vonnie"),), ("people",), (("shiv awn", "Siobhan"),))


def test_a_subject_to_a_sheet(tmp_path):
    path = save_workbook(tmp_path / "x.xlsx", Fruit=[["Apple"], ["Pear"]], Books=[["Emma"], [1984.0]], Notes=[["Hi"]])
    assert forms(read_wordlists(path)) == {"Fruit": ("Apple", "Pear"), "Books": ("Emma", "1984")}


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("x.txt", b"", "no answers"),
        ("x.txt", b"PK\0\0\0\0", "not a text file"),
        ("x.txt", b"{\\rtf1 Apple}", "not a text file"),
        ("x.xlsx", b"PK\3\4 cut short", "nor a workbook"),
        ("x.txt", b"# format: 3\nA", "line 1: format 3 needs a newer"),
        ("x.txt", b"A\n" + b"x" * 200, "line 2: this is too long"),
        ("x.csv", b"Fruit,,Nuts\nApple,Cat,Pecan\nPear,Dog,Cashew", "line 2: this answer has no subject"),
        ("x.csv", b'Fruit,Nuts\n"Apple,Pecan\nPear,Cashew\n', "line 2: a quotation mark"),
        ("x.txt", b"a\n" * 100_002, "over 100,000 answers"),
        ("x.txt", b"a," * 100_002, "over 100,000 answers"),
        ("x.csv", b"a\n" * 100_002, "over 100,000 answers"),
        ("x.txt", b"a" * 20_000_001, "over 20 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.slow
def test_a_bad_list_is_explained(read, name, data, message):
    with pytest.raises(WordlistError, match=f"{name}.*{message}"):
        read(data, name)


def test_a_workbook_that_unpacks_to_too_much_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "x.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(100_000_001))
    with pytest.raises(WordlistError, match="unpacks to over 100 MB"):
        read_wordlists(tmp_path / "x.xlsx")


def test_what_is_written_reads_back_the_same(read):
    answers = (("#1 fan",), ("1. FC Köln",), ("a, b", "c; d"), ('12" single',), ("- dash",), ("Note:",), ("Siobhan",))
    subject = Wordlist("[b]../Odd", answers, ("home",), (("shiv awn", "Siobhan"),), replaces=True)
    assert read(as_text(subject)) == [subject]


def test_so_do_definitions_includes_and_obscure_answers(read):
    answers = (("orbit", "path"), ("E = mc2",), ("a, b",), ("s.",), ("apogee",))
    definitions = (("orbit", 'round, and "round" = again:'), ("s.", "a | b"), ("apogee", "# the far point"))
    subject = Wordlist(
        "Space", answers, includes=("Stars, old", "Planets"), obscure=frozenset({"apogee"}), definitions=definitions
    )
    assert read(as_text(subject)) == [subject]


def test_a_list_that_an_earlier_release_saved_is_taken_as_written(read):
    answers = ("E = mc2", "Brie[1]", "Sofa/couch", "Eggplant (or aubergine)", "otter#e", "orbit - a path", "Things in")
    [subject] = read("# title: Old\n# format: 1\n" + "\n".join(answers) + '\n"Korea, South"\n')
    assert subject == Wordlist("Old", tuple((each,) for each in (*answers, "Korea, South")))
    assert not subject.doubts


def test_a_title_names_no_other_folder():
    titles = ("../../etc/x", "C:\\Grandma's attic", "CON", "..")
    assert list(map(file_stem, titles)) == ["etc-x", "c-grandmas-attic", "subject-con", "subject-"]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=300)
@given(st.text(st.sampled_from('ab1 \n\r\t,;:|"#.-(\x1bé')) | st.text(), st.sampled_from(["x.txt", "x.csv"]))
def test_any_text_gives_printable_lists_or_a_message(read, text, name):
    try:
        subjects = read(text, name)
    except WordlistError:
        return
    assert all(each.isprintable() for subject in subjects for each in (subject.title, *subject.forms()))


@pytest.mark.parametrize(
    "word", ["Éclair", "Café", "Zoë", "Crème brûlée", "Jalapeño", "St John’s wort", "Müsli", "Røde"]
)
def test_mac_roman_is_refused_with_its_cause_and_windows_1252_is_read(word, tmp_path):
    (file := tmp_path / "cakes.txt").write_bytes(f"Apple\n{word}\n".encode("cp1252"))
    assert read_wordlists(file)[0].answers == (("Apple",), (word,))
    file.write_bytes(f"Apple\n{word}\n".encode("mac_roman"))
    with pytest.raises(WordlistError, match=r"Mac Roman\. Save it again as UTF-8"):
        read_wordlists(file)


def test_utf_16_without_its_mark_is_refused_with_the_cure(tmp_path):
    (file := tmp_path / "cakes.txt").write_bytes("Apple\nCafé\n".encode("utf-16-le"))
    with pytest.raises(WordlistError, match="Save it as plain text in UTF-8"):
        read_wordlists(file)


def test_the_sample_of_format_2_opens():
    [subject] = read_wordlists(Path(__file__).parents[1] / "fixtures" / "format-2" / "wordlists" / "space.txt")
    assert subject.answers == (("Orbit", "Path"), ("E = mc2",), ("Apogee",)) and subject.obscure == {"Apogee"}
    assert subject.definitions == (("Orbit", "the way round, again and again"), ("Apogee", "the far point"))
