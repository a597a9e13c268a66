"""Lists as people bring them. Each text is model-written, after what the named program exports or a browser copies."""

import json
import re

import pytest

from voicehost.words.files.reading import read_pasted, read_wordlists
from voicehost.words.files.writing import as_text
from voicehost.words.wordlist import WordlistError

CHEESES = "Brie, Edam, Feta"
ANIMALS = "otter, badger, heron"
AIRPORTS = "Heathrow, Gatwick, Luton"
TWO = {"Birds": "Robin, Wren", "Tools": "Hammer, Rake"}


@pytest.fixture
def read(tmp_path):
    """Whatever is read must also be saved and read back the same."""

    def read(text, name="x.txt"):
        (tmp_path / name).write_bytes(text.encode())
        subjects = read_wordlists(tmp_path / name)
        for subject in subjects:
            assert read_pasted("saved", as_text(subject)) == [subject]
        (tmp_path / name).write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
        assert read_wordlists(tmp_path / name) == subjects
        return subjects

    return read


def answers(subject):
    return ", ".join("|".join(forms) for forms in subject.answers)


def shown(subjects):
    return {subject.title: answers(subject) for subject in subjects}


def only(subjects):
    [subject] = subjects
    return answers(subject)


WIKI_PAGE = """List of cheeses
From Wikipedia, the free encyclopedia
This is a list of cheeses by place of origin, which is far from complete.[1]

France[edit]
Main article: List of French cheeses
Brie[2] – a soft cheese named after its region
Netherlands[edit]
Edam (Edammer kaas, 14th century)[3][4]
Greece[edit]
Feta
See also[edit]
List of dairy products
References[edit]
^ Smith, J. (2001). Cheese. Oxford.
"""


@pytest.mark.parametrize(
    "text",
    [
        "Brie[1]\nEdam[a]\nFeta[12][13]",
        "Brie [1]\nEdam[citation needed]\nFeta[note 2]",
        "Brie†\nEdam*\nFeta[nb 1][4]: 12",
        "Brie[fr]\nEdam[when?]\nFeta²",
        "Brie,[1] Edam,[2] Feta[3]",
        "B\nBrie\nE\nEdam\nF\nFeta",
        "A–E[edit]\nBrie\nEdam\nF–Z[edit]\nFeta",
        "    Brie[1]\n    Edam\n    Feta\n\nSee also\n\n    List of breads\n    Fondue",
        "Brie – a soft cheese[1]\nEdam\nFeta – brined, from Greece",
        "Brie, a soft cheese from France\nEdam, a mild Dutch cheese\nFeta",
        "Brie (1217–1300), French cheese\nEdam (born 1350), Dutch cheese\nFeta (c. 800), Greek",
        "* [[Brie]]\n* [[Edam cheese|Edam]]\n* [[Feta]]",
        '"Brie" (1965)[1]\n“Edam”\n"Feta"[2]',
        "Name\tImage\tRegion\tDescription\nBrie[1]\t\tMeaux\tA soft cheese\nEdam\t\tHolland\tIt has a red coat\n"
        "Feta\t\tGreece\tKept in brine, and crumbled",
        "Rank\tCheese\tTonnes[2]\n1\t\xa0Brie\t1,200\n2\t\xa0Edam\t950\n2\t\xa0Feta\t950\n\tTotal\t3,100",
        "Cheese\tCountry\nBrie\tFrance\nEdam\tNetherlands\nFeta\tGreece",
        "Brie · Edam · Feta",
        WIKI_PAGE,
    ],
)
def test_a_paste_from_wikipedia(read, text):
    assert only(read(text)) == CHEESES


def test_a_whole_page_gives_its_title_and_says_what_was_set_aside(read):
    [subject] = read(WIKI_PAGE)
    assert (subject.title, subject.definitions) == ("Cheeses", (("Brie", "a soft cheese named after its region"),))
    assert {("footnotes", "[2]"), ("headings", "France"), ("references", "List of dairy products")} < {
        *subject.set_aside
    }


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("x.txt", "Week 4\n\n1. otter (noun) - swims in rivers\n2. badger: digs a sett, at night\n3. heron — wades"),
        ("x.txt", "Week 4 words\notter – swims in rivers\nbadger – digs a sett, at night\nheron – wades"),
        ("x.txt", "otter = swims in rivers\nbadger = digs a sett, at night\nheron = wades"),
        ("x.txt", "otter—swims in rivers\nbadger- digs a sett, at night\nheron -wades"),
        ("x.txt", "otter (n.) swims in rivers\nbadger, n. digs a sett, at night\nheron [noun]: wades"),
        ("x.txt", "otter /ˈɒtə/ (n): swims in rivers\nbadger (BA-jer): digs a sett, at night\nheron: wades"),
        ("x.txt", "otter\n    swims in rivers\nbadger\n    digs a sett, at night\nheron\n    wades in ponds"),
        ("x.txt", "otter:\nswims in rivers\n\nbadger:\ndigs a sett, at night\n\nheron:\nwades in the pond"),
        ("x.txt", "Name: ______ Date: _____\nLearn these words before the test on Friday.\n"
         "otter: swims in rivers\nExample: An otter swam by.\nbadger: digs a sett, at night\nheron: wades"),
        ("x.txt", "1. otter\nDefinition: swims in rivers\n2. badger\nDefinition: digs a sett, at night\n3. heron"),
        ("x.txt", "1. otter - swims in rivers\n2. badger - digs a sett,\n   at night\n3. heron - wades"),
        ("x.txt", "otter\tswims in rivers\nbadger\tdigs a sett, at night\nheron\twades\n"),
        ("x.txt", "otter\tswims in rivers\n\nbadger\tdigs a sett, at night\n\nheron\t\n"),
        ("x.txt", "River words\notter\tswims in rivers\nbadger\tdigs a sett, at night\nheron\twades\n"),
        ("x.txt", "otter,swims in rivers\nbadger,digs a sett, at night\nheron,wades in ponds"),
        ("x.txt", "otter;swims in rivers\nbadger;digs a sett, at night\nheron;wades"),
        ("x.txt", "otter\tswims in rivers;badger\tdigs a sett, at night;heron\twades;"),
        ("x.txt", "<b>otter</b>\tswims in rivers\nbadger&nbsp;\tdigs a sett,<br>at night\nheron\twades"),
        ("x.txt", "#separator:tab\n#html:true\n<b>otter</b>\tswims in rivers\nbadger [sound:b.mp3]\t"
         '"digs a sett,\n\nat night"\n"<img src=""h.jpg"">heron&nbsp;"\twades'),
        ("x.txt", "#separator:Semicolon\n#html:false\n#guid column:1\n#notetype column:2\n#tags column:5\n"
         '"a#1";Basic;otter;swims in rivers;wet\nb2;Basic;badger;digs a sett, at night;\nc3;Basic;heron;wades;wet'),
        ("x.tsv", "otter\tswims in rivers\nbadger\tdigs a sett, at night\nheron\twades\n"),
        ("x.csv", 'otter,swims in rivers\nbadger,"digs a sett, at night"\nheron,wades\n'),
        ("x.csv", 'Term,Definition\notter,swims in rivers\nbadger,"digs a sett, at night"\nheron,wades\n'),
        ("x.csv", 'Front,Back,Tags\notter,swims in rivers,a\nbadger,"digs a sett, at night",a\nheron,wades,b\n'),
        ("x.csv", 'Question,Answer\nswims in rivers,otter\n"digs a sett, at night",badger\nwades,heron\n'),
        ("x.csv", 'Words,Meanings\notter,swims in rivers\nbadger,"digs a sett, at night"\nheron,wades\n'),
        ("x.csv", 'otter - swims in rivers\n"badger - digs a sett, at night"\nheron - wades\n'),
        ("x.md", "# Words\n\n- **otter**: swims in rivers\n- **badger:** digs a sett, at night\n- *heron* - wades"),
        ("x.md", "**otter** swims in rivers\n\n**badger** digs a sett, at night\n\n**heron** wades in ponds"),
        ("x.md", "# Words\n## otter\nswims in rivers\n## badger\ndigs a sett, at night\n## heron\nwades in ponds"),
        ("x.html", "<dl><dt>otter<dd>swims in rivers<dt>badger<dd><p>digs a sett, at night<dt>heron<dd>wades</dl>"),
        ("x.json", '{"otter": "swims in rivers", "badger": "digs a sett, at night", "heron": "wades"}'),
        ("x.yaml", "- otter: swims in rivers\n- badger: digs a sett, at night\n- heron: wades"),
        ("x.yaml", "- term: otter\n  definition: swims in rivers\n- term: badger\n"
         "  definition: digs a sett, at night\n- term: heron"),
    ],
)  # fmt: skip
def test_a_glossary_or_flashcards_give_terms_and_keep_definitions(read, name, text):
    [subject] = read(text, name)
    assert answers(subject) == ANIMALS
    assert subject.definitions[:2] == (("otter", "swims in rivers"), ("badger", "digs a sett, at night"))


@pytest.mark.parametrize(
    "text",
    [
        "Which animal swims in rivers?\totter\nWhich one digs a sett?\tbadger\nWhich bird wades in ponds?\theron",
        "it swims in rivers - otter\nit digs a sett - badger\nit wades in ponds - heron",
        "#separator:tab\n#html:true\nAn {{c1::otter}} swims\t\nA {{c1::badger::digger}} and a {{c2::heron}}\t",
        "otter\tla loutre\nbadger\tle blaireau\nheron\tle héron",
        "otter\tloutre\nbadger\tblaireau\nheron\théron",
        "otter - Lutra lutra\nbadger - Meles meles\nheron - Ardea cinerea",
        "otter#e\nbadger #hard #wood\nheron  # my favourite",
        "otter;50\nbadger;25\nheron;50",
        "otter, easy\nbadger, hard\nheron, easy",
        "otter\t1204\nbadger\t880\nheron\t31",
        "otter [easy]\nbadger (n.)\nheron (2)",
        "otter:easy\nbadger:hard\nheron:easy",
        "otter/NN\nbadger/NN\nheron/NN",
        "otter|e\nbadger|h\nheron|e",
        "otter 1203\nbadger 877\nheron 12",
        "otter @easy\nbadger {hard}\nheron // mine",
        "otter\tswims\nbadger\tdigs\nheron\twades",
        "otter\tswims in rivers\nand eats fish\nbadger\tdigs a sett\nheron\twades",
        "otter::swims in rivers\nbadger::digs a sett\nheron::wades",
        "otter | swims in rivers\nbadger | digs a sett\nheron | wades in ponds",
        "otter    swims in rivers\nbadger   digs a sett\nheron    wades in ponds",
        "otter. It swims in rivers.\nbadger. It digs a sett.\nheron. It wades in ponds.",
        "otter (it swims in rivers)\nbadger (it digs a sett)\nheron",
        "Vocabulary\nUnit 3\n\notter: eats fish, such as eels, or crabs\nbadger: black, white, shy\nheron: wades",
        "otter\ta large area\nbadger\tdigs a sett\nheron\twades in ponds",
        "otter\tSwims in rivers\nbadger\tdigs\ta sett at night\nheron\twades in ponds",
        'otter\t"swims\nwell"\nbadger\tdigs a sett\nheron\twades in ponds',
        "#separator:tab\r#html:true\r<B>otter</B>\tswims\rbadger\tdigs\rheron\twades",
        "1.\xa0otter:\xa0swims\xa0well\n\x1b[32m2. badger: digs\x1b[0m\n3. heron: wades",
        "#1 otter\n#2 badger\n#3 heron",
        "1: otter\n2: badger\n3: heron",
    ],
)
def test_other_cards_and_tagged_words(read, text):
    assert only(read(text)) == ANIMALS


def test_each_of_anki_s_decks_is_a_subject(read):
    cards = [("Nature::Birds", "Robin"), ("Tools", "Hammer"), ("Nature::Birds", "Wren"), ("Tools", "Rake")]
    text = "#separator:tab\n#deck column:1\n" + "".join(f"{deck}\t{word}\ta kind of thing\n" for deck, word in cards)
    assert shown(read(text)) == TWO


@pytest.mark.parametrize(
    ("line", "forms"),
    [
        ("Eggplant (or aubergine)", "Eggplant|aubergine"),
        ("Eggplant (also known as aubergine, brinjal or baingan)", "Eggplant|aubergine|brinjal|baingan"),
        ("Eggplant [UK: aubergine]", "Eggplant|aubergine"),
        ("Eggplant (aubergine in the UK)", "Eggplant|aubergine"),
        ("Eggplant (US) / aubergine (UK)", "Eggplant|aubergine"),
        ("Eggplant, a.k.a. aubergine", "Eggplant|aubergine"),
        ("Eggplant, or aubergine", "Eggplant|aubergine"),
        ("TV/television", "TV|television"),
        ("Sofa/couch/settee", "Sofa|couch|settee"),
        ("Colo(u)r", "Color|Colour"),
        ("Glove(s)", "Glove"),
        ("Jaws (1975 film)", "Jaws"),
        ("Gambia, The", "The Gambia"),
        ("Korea, South (ROK)", "South Korea"),
        ("Congo, Democratic Republic of the", "Democratic Republic of the Congo"),
        ("Virgin Islands, British", "British Virgin Islands"),
    ],
)
def test_other_names_brackets_and_names_turned_round(read, line, forms):
    assert only(read(f"{line}\nPeru")) == f"{forms}, Peru"
    assert only(read(f'Name,Code\n"{line}",AB\nPeru,PE', "x.csv")) == f"{forms}, Peru"


def test_whole_lists_of_names_turned_round(read):
    assert (
        only(read("Austen, Jane\nDickens, Charles (1812)\nWilde, Oscar")) == "Jane Austen, Charles Dickens, Oscar Wilde"
    )
    assert only(read("Gambia, The\nKorea, South\nPeru", "x.csv")) == "The Gambia, South Korea, Peru"
    assert only(read("Peru\nGambia, The\nSpain", "x.csv")) == "Peru, The Gambia, Spain"
    assert only(read("Tom, Ann\nBen, Zoe")) == "Tom, Ann, Ben, Zoe"
    assert only(read("North, South\nEast, West")) == "North, South, East, West"


@pytest.mark.parametrize(
    "lines",
    [
        ("101 Dalmatians", "2001: A Space Odyssey", "8 Mile", "3:10 to Yuma", "2010: The Year We Make Contact"),
        ("Star Wars: A New Hope", "Mission: Impossible", "Captain America: The First Avenger"),
        ("Up", "Jaws", "Mission: Impossible - Fallout", "Spider-Man: No Way Home", "M*A*S*H"),
        ("star wars: a new hope", "up", "jaws", "alien"),
        ("C#", "F# minor", "Mambo #5", "A*", "AC/DC", "TCP/IP", "24/7", "km/h", "../../etc/passwd", "<b>Ann</b>"),
        ("(I Can't Get No) Satisfaction", "Trick or treat", "Rock-and-roll", "[red]Alert[/red]", "E=mc2"),
        ("A", "B", "Biotin", "C", "D", "E"),
        ("Run", "wash the dishes", "Swim", "walk the dog"),
        ("A stitch in time saves nine.", "Too many cooks spoil the broth.", "Look before you leap."),
        ("Up", "(500) Days of Summer", "Jaws"),
        ("Apollo 11", "Blink 182", "Maroon 5"),
        ("Name", "Address", "References", "Notes", "Hobbies"),
        ("Martin Luther King, Jr.", "Washington, D.C."),
    ],
)
def test_what_only_looks_like_a_note_stays(read, lines):
    assert read("\n".join(lines))[0].forms() == lines


def test_rows_of_answers_and_aliases_are_no_table(read):
    assert len(read("Apple, Pear, Plum\nFig, Date, Kiwi\nPain au chocolat, Fish and chips, Pie")[0].answers) == 9
    assert len(read("Level, Label, Pen\nBall, Watch, Key\nTags, Tape, Glue")[0].answers) == 9
    assert only(read("Dozen | 12\nTelevision | TV")) == "Dozen|12, Television|TV"
    assert only(read("herbivore: eats plants\nexample: one of a kind\nsynonym: a like word")) == (
        "herbivore, example, synonym"
    )


def test_a_number_in_a_title_is_matched_as_it_is_said(read):
    [films] = read("101 Dalmatians\n2001: A Space Odyssey\nUp")
    said = ("a hundred and one dalmatians", "two thousand and one a space odyssey")
    assert tuple(films.match(each).phrase for each in said) == films.forms()[:2]


def test_quotes_keep_a_line_as_it_is(read):
    lines = ("#Alive", "Face/Off", "Korea, South", "Brie[1]", "Hello (again)", "orbit - the path of a moon", "Note:")
    [subject] = read("\n".join(f'"{line}"' for line in lines))
    assert (subject.forms(), subject.doubts) == (lines, ())


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("x.csv", "Name,Year\nFace/Off,1997\nUp,2009"),
        ("x.md", "| Name | Year |\n|-|-|\n| Face/Off | 1997 |\n| Up | 2009 |"),
        ("x.json", '["Face/Off", "Up"]'),
        ("x.txt", "#html:true\nFace/Off\t1997\nUp\t2009"),
    ],
)
def test_so_does_the_format_line_for_cells(read, name, text):
    assert "`# format: 1`" in read(text, name)[0].doubts[0]
    assert only(read(f"# format: 1\n{text}", name)) == "Face/Off, Up"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("airports.csv", "Name,Code\nHeathrow,LHR\nGatwick,LGW\nLuton,LTN"),
        ("airports.csv", "IATA;Airport\nLHR;Heathrow\nLGW;Gatwick\nLTN;Luton"),
        ("airports.csv", "Heathrow,LHR\nGatwick,LGW\nLuton,LTN"),
        ("airports.csv", "LHR,Heathrow\nLGW,Gatwick\nLTN,Luton"),
        ("airports.csv", "id,name,city,lat\n7,Heathrow,London,51.4\n9,Gatwick,Crawley,51.1\n12,Luton,Luton,51.8"),
        ("airports.csv", "Airport,Town\nHeathrow,London\nGatwick,Crawley\nLuton,Luton"),
        ("airports.csv", "Airports,Passengers\nHeathrow,79m\nGatwick,41m\nLuton,16m"),
        ("airports.csv", "Name,Country\nHeathrow,England\nGatwick,England\nLuton,England"),
        ("airports.csv", "Title,Year,Owner\nHeathrow,1946,FGP\nGatwick,1958,Vinci\nLuton,1938,The council"),
        ("airports.csv", "Our trips,,\n,,\nCode,Airport name,Runways\nLHR,Heathrow,2\nLGW,Gatwick,2\nLTN,Luton,1"),
        ("airports.tsv", "Place\tCode\nHeathrow\tLHR\nGatwick\t\nLuton\tLTN"),
        ("airports.txt", "Name,Code\nHeathrow,LHR\nGatwick,LGW\nLuton,LTN"),
        ("airports.txt", "Heathrow\tLHR\nGatwick\tLGW\nLuton\tLTN"),
        ("airports.txt", "Heathrow (LHR)\nGatwick (LGW)\nLuton (LTN)"),
        ("airports.txt", "LHR - Heathrow\nLGW - Gatwick\nLTN - Luton"),
        ("airports.md", "| Place | Runways |\n|---|--:|\n| **Heathrow** | 2 |\n| [Gatwick](g) | 2 |\n| Luton | 1 |"),
        ("airports.md", "Place | Town\n--- | ---\nHeathrow | London\nGatwick | Crawley\nLuton | Luton"),
        ("airports.md", "| Place |\n|---|\n| Heathrow |\n| Gatwick |\n| Luton |"),
        ("airports.txt", "| # | Name |\n|:-:|:--|\n| 1 | Heathrow |\n| 2 | Gatwick |\n| 3 | Luton |"),
        ("x.md", "# Airports\n\nThose we have flown from.\n\n* [Heathrow](h)\n* _Gatwick_\n  * `Luton`\n* ~~Ely~~"
         "\n\n<!-- c -->"),
        ("x.md", "---\ntitle: Airports\ntags: [a]\n---\n\n1. Heathrow\n\n1. Gatwick[^1]\n\n1. Luton\n\n[^1]: Far away"),
        ("x.md", "Airports\n========\n- [x] Heathrow\n- [ ] Gatwick\n- [ ] Luton ![plane](p.png)"),
        ("x.md", "# title: Airports\nHeathrow\nGatwick\nLuton"),
        ("x.md", "# Airports\n## West\n- Heathrow\n## Elsewhere\n- Gatwick\n- Luton\n## See also\n- Ports"),
        ("x.md", "## Airports\n```\nHeathrow\nGatwick\nLuton\n```"),
        ("x.txt", "Sure! Here is a list of some airports near London:\n\n**Airports**\n\n1. **Heathrow**\n"
         "2. **Gatwick**\n3. **Luton**\n\nLet me know if you would like any more of them!"),
        ("x.html", "<title>Airports | Fly</title><style>li{}</style><nav><ul><li>Home</ul></nav><p>Hello there, all."
         "<ul><li><a href=h>Heath<b>row</b></a><li>Gatwick&nbsp;<sup><a href=#n>[1]</a></sup><li>\n Luton\n</ul>"
         "<script>x = '<li>No'</script><footer>Us</footer>"),
        ("x.htm", "<h1>Airports</h1><table><tr><th>Land<th>Name<tr><td rowspan=2>Kent<td>Heathrow<tr><td>Gatwick"
         "<tr><td>Beds<td>Luton</table>"),
        ("airports.html", "<table><tr><td>Heathrow<tr><td>Gatwick<tr><td>Luton</table>"),
        ("airports.html", "<table><tr><td>Heathrow<td>LHR<tr><td>Gatwick<td>LGW<tr><td>Luton<td>LTN</table>"),
        ("airports.html", "<body>Heathrow<br>Gatwick<br/><p>Luton</p></body>"),
        ("airports.txt", '<select><option value="">Choose<option>Heathrow<option>Gatwick<option>Luton</select>'),
        ("airports.txt", "<?xml version='1.0'?><all><one>Heathrow</one><one>Gatwick</one><one>Luton</one></all>"),
        ("airports.json", '["Heathrow", "Gatwick", null, "Luton"]'),
        ("airports.txt", '```json\n[\n  "Heathrow",\n  "Gatwick",\n  "Luton"\n]\n```'),
        ("airports.txt", "['Heathrow', 'Gatwick', 'Luton',]"),
        ("x.json", '{"description": "Near us", "source": ["a"], "airports": ["Heathrow", "Gatwick", "Luton"]}'),
        ("x.json", '{"subject": "Airports", "answers": ["Heathrow", "Gatwick", "Luton"]}'),
        ("airports.json", '{"data": {"items": [{"id": 1, "name": "Heathrow"}, {"name": "Gatwick"}, "Luton"]}}'),
        ("airports.json", '[{"name": {"en": "Heathrow"}}, {"name": {"en": "Gatwick"}}, {"name": {"en": "Luton"}}]'),
        ("airports.json", '{"LHR": "Heathrow", "LGW": "Gatwick", "LTN": "Luton"}'),
        ("airports.json", '{"Heathrow": {"runways": 2}, "Gatwick": {"runways": 2}, "Luton": {"runways": 1}}'),
        ("airports.json", '{"a": {"name": "Heathrow"}, "b": {"name": "Gatwick"}, "c": {"name": "Luton"}}'),
        ("airports.json", '[["Heathrow", 2], ["Gatwick", 2], ["Luton", 1]]'),
        ("airports.json", '[["Heathrow"], ["Gatwick"], ["Luton"]]'),
        ("airports.jsonl", '{"word": "Heathrow", "n": 1}\n{"word": "Gatwick", "n": 5}\n{"word": "Luton", "n": 9}\n'),
        ("x.yml", "# ours\ntitle: Airports\nwords:\n  - Heathrow # big\n  - 'Gatwick'\n  - \"Luton\"\n"),
        ("x.yaml", "---\nairports: [Heathrow, Gatwick, Luton]\n"),
        ("airports.yaml", "- name: Heathrow\n  tags: [big]\n- name: Gatwick\n  tags: []\n- name: Luton\n"),
    ],
)  # fmt: skip
def test_a_table_a_document_or_data_about_one_subject(read, name, text):
    assert shown(read(text, name)) == {"Airports": AIRPORTS}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("x.yaml", "Birds:\n- Robin\n- Wren\nTools:\n- Hammer\n- Rake"),
        ("x.yaml", "subjects:\n  - title: Birds\n    answers: [Robin, Wren]\n"
         "  - title: Tools\n    answers: [Hammer, Rake]"),
        ("x.yaml", "title: Birds\nwords: [Robin, Wren]\n---\ntitle: Tools\nwords: [Hammer, Rake]"),
        ("x.yaml", "- Birds:\n  - Robin\n  - Wren\n- Tools:\n  - Hammer\n  - Rake"),
        ("x.yaml", "Birds: |\n  Robin\n  Wren\nTools: |\n  Hammer\n  Rake"),
        ("x.yaml", "Birds: Robin, Wren\nTools: Hammer, Rake"),
        ("x.json", '{"version": 2, "birds": ["Robin", "Wren"], "tools": [{"name": "Hammer"}, {"name": "Rake"}]}'),
        ("x.json", json.dumps([{"category": c, "word": w} for c, ws in TWO.items() for w in ws.split(", ")])),
        ("x.json", '{"Birds": {"words": ["Robin", "Wren"]}, "Tools": {"words": ["Hammer", "Rake"]}}'),
        ("x.md", "# Birds\n- Robin\n- Wren\n\n# Tools\n- Hammer\n- Rake"),
        ("x.md", "# Party lists\n## Birds\nRobin, Wren\n## Tools\n"
         "| Name | Price |\n|-|-|\n| Hammer | £3 |\n| Rake | £9 |"),
        ("x.md", "- Birds\n  - Robin\n  - Wren\n- Tools\n  - Hammer\n  - Rake"),
        ("x.md", "| Birds | Tools |\n|---|---|\n| Robin | Hammer |\n| Wren | Rake |"),
        ("x.html", "<h2>Birds</h2><ul><li>Robin<li>Wren</ul><h2>Tools</h2><ol><li><p>Hammer<li><p>Rake</ol>"),
        ("x.html", "<p><b>Birds</b><ul><li>Robin<li>Wren</ul><p><b>Tools</b><ol><li>Hammer<li>Rake</ol>"),
        ("x.txt", "Birds:\n- Robin\n- Wren\nTools:\n- Hammer\n- Rake"),
        ("x.txt", "Birds\n* Robin\n* Wren\nTools\n* Hammer\n* Rake"),
        ("x.txt", "Birds\nRobin\nWren\n\nTools\nHammer\nRake"),
        ("x.txt", "Birds\n-----\nRobin\nWren\n\nTools\n-----\nHammer\nRake"),
        ("x.txt", "Birds\n\tRobin\n\tWren\nTools\n\tHammer\n\tRake"),
        ("x.txt", "Birds: Robin, Wren\nTools: Hammer, Rake"),
        ("x.txt", "Birds\tTools\nRobin\tHammer\nWren\tRake"),
        ("x.csv", "Birds,Tools\nRobin,Hammer\nWren,Rake"),
    ],
)  # fmt: skip
def test_two_subjects_stay_two(read, name, text):
    assert shown(read(text, name)) == TWO


@pytest.mark.parametrize(
    "text",
    [
        "Fruit,Chores\nApple,wash the dishes\nPear,take out the bins\nFig,make the bed",
        "Fruit,TV channels\nApple,BBC\nPear,ITV\nFig,CNN",
        "Animal,Colour\nCat,Red\nDog,Blue\nHen,Pink",
        "ANIMALS,COLOURS\nCAT,RED\nDOG,BLUE\nHEN,PINK",
        "Fruit,Films\nApple,The Lion King\nPear,Gone with the Wind\nFig,Toy Story 2",
        "Food,Drink\nfish and chips,cup of tea\nbeans on toast,glass of milk\npie,orange juice",
        "Party,Summer\ncake,ice cream on the beach\nhat,sand in your shoes\ncard,sun",
        "Fruit,Planets,Numbers\nApple,Mars,1\nPear,Venus,2\nFig,Earth,5",
        "Names,Animals\nAnn,Cat\nBen,Dog\nCy,Hen",
        "Fruit,Numbers\nApple,1\nPear,7\nFig,12\n,40",
        "Things in a shed,Things that hum\nbag of nails,a bee in a jar\ntin of paint,fridge\nold lawn mower,top",
    ],
)
def test_columns_of_one_length_may_still_be_subjects(read, text):
    assert list(shown(read(text, "x.csv"))) == text.partition("\n")[0].split(",")


def test_yaml_and_json_leave_words_as_they_are_written(read):
    assert only(read("- No\n- Null\n- 007\n- 1.10\n- 2001: A Space Odyssey", "x.yaml")) == (
        "No, Null, 007, 1.10, 2001: A Space Odyssey"
    )
    text = '[{"name": "Earth, Wind & Fire", "aliases": ["EWF"]}, {"name": "Caf\\u00e9"}, {"name": 1975}]'
    assert read(text, "x.json")[0].answers == (("Earth, Wind & Fire", "EWF"), ("Café",), ("1975",))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("x.txt", "Things in a shed\nThings that hum\nHats"),
        ("x.txt", "Round one:\n1. Things in a shed\n2. Things that hum\n3. Hats"),
        ("x.csv", "Category\nThings in a shed\nThings that hum\nHats"),
        ("x.json", '{"categories": ["Things in a shed", "Things that hum", "Hats"]}'),
    ],
)
def test_a_list_of_subjects_is_left_to_the_table(read, name, text):
    assert shown(read(text, name)) == {"Things in a shed": "", "Things that hum": "", "Hats": ""}


@pytest.mark.parametrize(
    ("name", "text", "message", "cure", "then"),
    [
        ("x.txt", "Up\n#Alive\n#Home", 'line 2: "#Alive" is left out.*quotes. Likewise line 3', "", None),
        ("x.txt", "Up\nFace/Off", 'line 2: "Face/Off" is taken for 2 names.*quotes', "", None),
        ("x.txt", "Leek\nCourgette (zucchini)", 'line 2: "zucchini" is taken for a note.*`.or zucchini.`', "", None),
        ("x.txt", "Peru\nKorea, South", 'line 2: "Korea, South" is taken for "South Korea"', "", None),
        ("x.txt", "Paris, France\nRome, Italy", "line 1: .* two answers", "# column: 1", ["Paris, Rome"]),
        ("x.txt", "Peru - Lima\nChad - Sarh", 'line 1: "Peru" is taken for the answer', "# column: 2", ["Lima, Sarh"]),
        ("x.txt", "Peru: Lima\nChad: Sarh", "line 1: .* one answer", "# column: 1", ["Peru, Chad"]),
        ("x.txt", "Peru\tLima\nChad\tSarh", "line 1: every column", "# column: 1", ["Peru, Chad"]),
        ("x.csv", "Land,Town\nPeru,Lima\nChad,Sarh", "line 1: each column", "# column: Land", ["Peru, Chad"]),
        ("x.csv", "Name,Town\nPeru,Lima\nChad,Sarh", 'line 1: .* "Name"', "# column: Town", ["Lima, Sarh"]),
        ("x.csv", "Name,Town\nPeru,Lima\nChad,Sarh", "line 1", "# split: yes", ["Peru, Chad", "Lima, Sarh"]),
        ("x.json", '[\n{"name": "Peru", "town": "Lima"}]', "line 2", "# column: town", ["Lima"]),
        ("x.md", "# Cheeses\n## France\n- Brie\n## Italy\n- Feta", "line 2", "# split: yes", ["Brie", "Feta"]),
        ("x.txt", "France:\nBrie\nGreece:\nFeta", "line 1: .* each", "# title: ...", ["Brie, Feta"]),
        ("x.txt", "Things to do\nThings to eat", "line 1: each line", "# title: ...", ["Things to do, Things to eat"]),
    ],
)  # fmt: skip
def test_an_ambiguous_reading_is_named_and_its_cure_works(read, name, text, message, cure, then):
    [doubt] = read(text, name)[0].doubts
    assert re.search(f"{name}, {message}", doubt)
    if cure:
        assert f"`{cure}`" in doubt
        cured = read(f"{cure.replace('...', 'Mine')}\n{text}", name)
        assert ([*map(answers, cured)], cured[0].doubts) == (then, ())


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("x.json", '{"a": [\n"hoe"\n"rake"]}', "line 3: this is not valid JSON"),
        ("x.yaml", "a:\n- hoe\n b: [", r"line \d: this is not valid YAML"),
        ("x.yaml", "- !!python/object/apply:os.getcwd []", "no answers"),
        ("x.yaml", "a: &a [*a]", "not valid YAML"),
        ("x.json", "[" * 100_000, "nested too deeply"),
        ("x.json", "[]", "no answers"),
        ("x.html", "<html><script>a</script>", "no answers"),
        ("x.json", '{"subject": "Pets", "buzz": 3, "answers": []}', "verdict on a recording"),
        ("x.csv", "# column: Town\nName,Code\nPeru,PE", 'line 2: this table has no column "Town"'),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_cannot_be_read_is_explained(read, name, text, message):
    with pytest.raises(WordlistError, match=f"{name}.*{message}"):
        read(text, name)
