"""The lists, headings and tables of an HTML page or a Markdown file."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from voicehost.words.files.draft import LONGEST, Draft
from voicehost.words.files.line import Line, remove_bullets, without_bullet, word_count
from voicehost.words.files.source import MOST_CELLS, Row, Source, too_many
from voicehost.words.files.wording import is_like_a_subject

if TYPE_CHECKING:
    from bs4 import Tag

_PAGE = re.compile(r"\s*(<!--.*?-->\s*)?<(!doctype|\?xml|html|head|body|meta|div|h\d|[uod]l|li|table|select|p)\b", re.I)
_MARKDOWN = re.compile(
    r"^ ?\|?(?: ?:?-+:? ?\|)+ ?:?-*:? ?$|^(?:[-*+] +|\d+[.)] +)?(?:\*\*\w[^*\n]*\*\*|\[[^\[\]\n]+\]\(\S+\))",
    re.MULTILINE,
)
_NO_CONTENT = """
head, script, style, noscript, template, svg, nav, footer, aside, button, label, figure:not(:has(table)), del, s,
body > header:not(:has(h1)), [hidden], [role=navigation], [role=note], [style*='display:none'],
[style*='display: none'], option[value=''], option[disabled], sup:has(a), .nav, .navbar, .menu, .sidebar, .footer,
.breadcrumb, #nav, #menu, #sidebar, #footer, #toc, .toc, .navbox, .infobox, .reflist, .references, .thumb, .noprint,
.mw-editsection, .catlinks, .vector-dropdown, .social, .share
"""
_INLINE_TAGS = "a abbr b bdi big cite code dfn em font i img input ins kbd mark q small span strong sub sup time u wbr"
_INLINE = frozenset(_INLINE_TAGS.split())
_LOWEST = 6  # level of heading
_WIDEST_SPAN = 100


def is_html(text: str) -> bool:
    return bool(_PAGE.match(text[:2000]) or len(re.findall(r"(?i)</(?:li|td|option)>", text[:5000])) > 1)


def is_markdown(draft: Draft, text: str) -> bool:
    """In a file that has a name, a line that starts with # is a comment and no heading."""
    return bool(_MARKDOWN.search(text) or (draft.nameless and re.search(r"(?m)\A\s*# [A-Z]|^##+ \w", text)))


def html_lines(draft: Draft, text: str) -> list[Line]:
    from bs4 import BeautifulSoup  # slow to import

    page = BeautifulSoup(re.sub(r"\A\s*<\?xml[^>]*>", "", text), "html5lib")
    title = re.split(r" [-–—|·] ", " ".join(page.title.get_text().split()))[0] if page.title else ""
    lines = _lines(draft, page, whole=True)
    if title and not any(line.heading == 1 or (line.heading and line.text == title) for line in lines):
        lines.insert(0, Line(1, title[:LONGEST], heading=1, whole=True))
    return lines


def markdown_lines(draft: Draft, text: str) -> list[Line]:
    from bs4 import BeautifulSoup
    from markdown_it import MarkdownIt

    if front := re.match(r"---\n(\w+:.*?\n)---\n", text, re.DOTALL):
        for title in re.findall(r"(?m)^title:(.*)", front[1]):
            draft.name(title.strip("\"' "), 2)
        text = "\n" * front[0].count("\n") + text[front.end() :]
    parser = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])
    tokens = parser.parse(text)
    for token in tokens:
        if token.map and token.nesting == 1:
            token.attrSet("data-line", token.map[0] + 1)
    page = BeautifulSoup(f"<body>{parser.renderer.render(tokens, parser.options, {})}</body>", "html.parser")
    return _lines(draft, page, whole=False)


def _lines(draft: Draft, page: "Tag", whole: bool) -> list[Line]:
    for tag in page.select(_NO_CONTENT):
        tag.extract()
    reader = _Reader(draft, whole)
    reader.read(page.select_one("main, [role=main]") or page, Line(1, ""))
    lines = reader.lines
    remove_bullets(draft, [line for line in lines if not line.heading])
    for line in lines:
        line.text = without_bullet(line.text) if line.heading else line.text
    listed = sum(len(line.rows) or line.bulleted for line in lines)
    loose = sum(line.is_plain and not line.bulleted and word_count(line.text) <= 4 for line in lines)
    if not listed or listed < loose:
        return lines
    return _without_paragraphs(draft, lines, keep_lone=not whole)


def _without_paragraphs(draft: Draft, lines: list[Line], keep_lone: bool) -> list[Line]:
    """Beside lists and tables a paragraph is no answer, though a short one above a list may be its heading."""
    kept = []
    has_subheadings = any(line.heading for line in lines[1:])
    for above, line, below in zip([None, *lines], lines, [*lines[1:], None], strict=False):
        introduces = below and (below.bulleted or below.rows) and len(line.text.split()) <= 4
        is_marked = line.bold == line.text or line.text.endswith(":")
        is_lone = above and above.heading and (not below or below.heading) and line.text.count(",") and keep_lone
        if not line.is_plain or line.bulleted or line.depth or is_lone:
            kept.append(line)
        elif introduces and (is_marked or not (has_subheadings or re.search("[.,!?]", line.text))):
            kept.append(replace(line, heading=_LOWEST, whole=True))
        else:
            draft.put_aside("other text", line.text)
    return kept


class _Reader:
    def __init__(self, draft: Draft, whole: bool) -> None:
        self.lines: list[Line] = []
        self._draft, self._whole = draft, whole
        self._line = Line(1, "")

    def read(self, tag: "Tag", outer: Line) -> None:
        """`outer` says what kind of line the tag is inside."""
        from bs4.element import NavigableString, Tag

        for child in tag.children:
            if type(child) is NavigableString:
                first, *others = child.split("\n") if tag.name in ("pre", "code") else [child]
                self._line.text += first
                for text in others:
                    self._begin(Line(self._line.number + 1, text))
            elif not isinstance(child, Tag):
                continue
            elif child.name in _INLINE:
                if child.name in ("b", "strong", "dfn") and not self._line.text.strip():
                    self._line.bold = " ".join(child.get_text().split())
                self.read(child, outer)
            elif child.name == "br":
                self._begin(Line(self._line.number + 1, "", depth=outer.depth + outer.bulleted))
            else:
                self._read_block(child, outer)
        if tag.name not in _INLINE:
            self._begin(Line(self._line.number, "", depth=outer.depth))

    def _read_block(self, tag: "Tag", outer: Line) -> None:
        number = _line_of(tag)
        if tag.name == "table" and not tag.table and (tag.th or not tag.li):  # else it only lays the page out
            self._read_table(tag, outer)
        elif tag.name == "dd" and self.lines and not self.lines[-1].heading and tag.find_previous_sibling("dt"):
            self.lines[-1].definition = self.lines[-1].definition or _text_of(tag)
        else:
            is_item = tag.name in ("li", "dt", "option")
            opens_item = outer.bulleted and self._line is outer and not outer.text.strip()  # <li><p>
            level = int(tag.name[1]) if re.fullmatch("h[1-6]", tag.name) else _LOWEST * (tag.name == "caption")
            if not opens_item or tag.name in ("ul", "ol"):
                depth = outer.depth + (outer.bulleted and not is_item)
                outer = Line(number, "", is_item, depth, level, whole=self._whole and (is_item or bool(level)))
                self._begin(outer)
            self.read(tag, outer)
            if self.lines and tag.name == "p":
                self.lines[-1].gap_below = True

    def _read_table(self, table: "Tag", outer: Line) -> None:
        if table.caption:
            self._read_block(table.caption, outer)
        rows, top = self._rows(table), table.tr
        has_header = bool(top and not top.td and any(rows[0][1]))
        if has_header and all(len(cells) == 1 for _, cells in rows):
            (number, [heading]), *rows = rows
            if is_like_a_subject(heading):
                self._begin(Line(number, heading, heading=_LOWEST, whole=True))
            has_header = False
        self._begin(Line(_line_of(table), "", rows=rows, source=Source.DOCUMENT if has_header else Source.SHEET))
        self._begin(Line(_line_of(table), ""))

    def _begin(self, line: Line) -> None:
        done, self._line = self._line, line
        done.text = " ".join(done.text.split())
        if done.text or done.rows:
            self.lines.append(done)

    def _rows(self, table: "Tag") -> list[Row]:
        """A cell that spans rows stands in each. One that spans columns stands in the first."""
        rows: list[Row] = []
        above: dict[int, tuple[str, int]] = {}  # by column: a text, and the row before which it ends
        size = 0
        for row in table.find_all("tr"):
            cells = {at: text for at, (text, end) in above.items() if end > len(rows)}
            at = 0
            for cell in row.find_all(["td", "th"], recursive=False):
                for text in [_text_of(cell), *[""] * (_span(cell, "colspan") - 1)]:
                    while at in cells:
                        at += 1
                    cells[at], above[at] = text, (text, len(rows) + _span(cell, "rowspan"))
            rows.append((_line_of(row), [cells.get(at, "") for at in range(max(cells, default=-1) + 1)]))
            if (size := size + len(rows[-1][1])) > 5 * MOST_CELLS:
                raise too_many(self._draft.path)
        return rows


def _line_of(tag: "Tag") -> int:
    marked = str(tag.get("data-line", ""))
    return int(marked) if marked.isdecimal() and len(marked) < 9 else tag.sourceline or 1


def _span(cell: "Tag", name: str) -> int:
    value = str(cell.get(name, ""))[:3]
    return min(max(int(value), 1), _WIDEST_SPAN) if value.isdecimal() else 1


def _text_of(tag: "Tag") -> str:
    for block in tag(["br", "div", "p", "li"]):
        block.insert_before(" ")
    return " ".join(tag.get_text().split())
