"""Make the raw text from which the German package is distilled."""

import argparse
import html
import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from scripts.raw_text import Source, on_one_line, write_sources

_TEI = "{http://www.tei-c.org/ns/1.0}"
_SPOKEN = re.compile(r'<p klasse="(J|J_1|O)">(.*?)</p>', re.DOTALL)
_ENDS_SENTENCE = re.compile(r"[.?!:][\"“«»)]*$")


def article(file: str) -> Iterator[str]:
    """It has a sentence a line. What is left of its lists and tables ends with no mark."""
    for paragraph in map(on_one_line, file.split("\n\n")):
        if _ENDS_SENTENCE.search(paragraph) and not paragraph.startswith("="):
            yield paragraph


def debate(file: str) -> Iterator[str]:
    """The record breaks a paragraph off wherever there is applause, even inside a sentence."""
    for speech in file.split("<rede ")[1:]:  # Some of the files are not well-formed XML.
        text = ""
        for kind, markup in _SPOKEN.findall(speech.partition("</rede>")[0]):
            goes_on = kind == "O" or not _ENDS_SENTENCE.search(text[-10:])
            text += (" " if goes_on else "\n") + _plain(html.unescape(re.sub("<.*?>", "", markup)))
        # A dash before a sentence only says that the speaker turns to something else.
        yield from re.sub(r"(?m)(^|(?<=[.?!] ))– ", "", text.strip()).splitlines()


def novel(file: str) -> Iterator[str]:
    for body in ElementTree.fromstring(file).iter(f"{_TEI}body"):
        yield from (_plain("".join(paragraph.itertext())) for paragraph in body.iter(f"{_TEI}p"))


def _plain(text: str) -> str:
    return on_one_line(text.replace("\N{SOFT HYPHEN}", ""))


SOURCES = {
    "children": Source(["dennlinger/klexikon"], article, folder="data/raw/klexikon/"),
    "wikipedia": Source(
        ["dennlinger/klexikon"], article, max_words_of_file=6_000, folder="data/raw/wiki/"
    ),
    "debates": Source(["fbaierl/bundeszirkus-data"], debate),
    "novels": Source(["COST-ELTeC/ELTeC-deu"], novel, max_words_of_file=60_000),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assets", type=Path)
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    write_sources(SOURCES, args.assets, args.output)


if __name__ == "__main__":
    main()
