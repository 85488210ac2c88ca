"""Lay out a template's text as filings are laid out: styled `div`s, numbered pages, contents.

Paragraphs are separated by blank lines. One that starts with a mark of `_STYLES` is a heading or
a bullet, `---` ends a page, `[contents]` lists the Items, and a table is passed through.
"""

import re

_STYLES = {
    "=": "font-size:12pt;font-weight:700;text-align:center",
    "#": "font-size:11pt;font-weight:700",
    "##": "font-weight:700",
    "###": "font-weight:700;font-style:italic",
    "•": "padding-left:18pt",
}
_ITEM = re.compile(r"# (Item \w+\.) (.+)")


def typeset(text: str, footer: str) -> str:
    pages = [
        [" ".join(paragraph.split()) for paragraph in re.split(r"\n\s*\n", page.strip())]
        for page in re.split(r"^---$", text, flags=re.MULTILINE)
    ]
    html = []
    for number, page in enumerate(pages, 1):
        html += [_contents(pages) if p == "[contents]" else _paragraph(p) for p in page]
        html.append(f'<div style="font-size:8pt;text-align:center">{footer} | {number}</div>')
        html.append('<hr style="page-break-after:always"/>')
    return "\n".join(html)


def _paragraph(text: str) -> str:
    if text.startswith("<table"):
        return text
    mark, _, rest = text.partition(" ")
    words = rest if mark in _STYLES and mark != "•" else text
    anchor = f' id="{_anchor(text)}"' if _ITEM.match(text) else ""
    span = f'<span style="{_STYLES.get(mark, "font-weight:400")}">{words}</span>'
    centred = ";text-align:center" if mark == "=" else ""
    return f'<div{anchor} style="margin-top:9pt{centred}">{span}</div>'


def _contents(pages: list[list[str]]) -> str:
    rows = []
    for number, page in enumerate(pages, 1):
        for text in page:
            if item := _ITEM.match(text):
                link = f'<a href="#{_anchor(text)}">{item[2]}</a>'
                rows.append(f"<tr><td>{item[1]}</td><td>{link}</td><td>{number}</td></tr>")
            elif text.startswith("= PART"):
                rows.append(f'<tr><td colspan="3">{text[2:]}</td></tr>')
    return "\n".join(['<table style="width:100%">', *rows, "</table>"])


def _anchor(heading: str) -> str:
    return "-".join(re.findall(r"\w+", heading.lower())[:4])
