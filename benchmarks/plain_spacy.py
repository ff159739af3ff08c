"""What a user of en_core_web_sm would write to get the files that `structpred annotate` writes.

They lack only what that pipeline cannot give: coreference, and restored punctuation.
"""

import json
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc, Span, Token

LINE_LENGTH, LINES_IN_CUE = 42, 2
FILES_IN_BATCH = 8  # With its default, spaCy takes a third longer over long texts.
# The components that a format does not need.
NEEDLESS = {
    "jsonl": [],
    "conllu": ["ner"],
    "srt": ["tagger", "attribute_ruler", "lemmatizer", "ner"],
}


def annotate(source: Path, output: Path, format: str) -> None:
    nlp = spacy.load("en_core_web_sm", exclude=NEEDLESS[format])
    if format == "srt":
        output.mkdir(exist_ok=True)
        for path in sorted(source.iterdir()):
            (output / f"{path.stem}.srt").write_text(subtitles(nlp, path), "utf-8")
        return
    render = json_line if format == "jsonl" else conllu_lines
    batch_size = FILES_IN_BATCH if source.is_dir() else None
    with output.open("w", encoding="utf-8") as file:
        for doc, name in nlp.pipe(texts_in(source), as_tuples=True, batch_size=batch_size):
            file.write(render(doc, name))


def texts_in(source: Path) -> Iterator[tuple[str, str]]:
    if source.is_dir():
        yield from ((path.read_text("utf-8"), path.stem) for path in sorted(source.iterdir()))
        return
    with source.open(encoding="utf-8") as lines:
        yield from ((record["text"], record["id"]) for record in map(json.loads, lines))


def json_line(doc: Doc, name: str) -> str:
    sentences = [
        {**stretch(sentence), "words": [word(token, sentence) for token in sentence]}
        for sentence in doc.sents
    ]
    entities = [{**stretch(entity), "label": entity.label_} for entity in doc.ents]
    record = {"id": name, "text": doc.text, "sentences": sentences, "ents": entities}
    return json.dumps(record, ensure_ascii=False) + "\n"


def stretch(span: Span) -> dict[str, Any]:
    return {"text": span.text, "start_char": span.start_char, "end_char": span.end_char}


def word(token: Token, sentence: Span) -> dict[str, Any]:
    return {
        "text": token.text,
        "start_char": token.idx,
        "lemma": token.lemma_,
        "pos": token.pos_,
        "tag": token.tag_,
        "morph": str(token.morph),
        "head": head_number(token, sentence),
        "dep": token.dep_,
    }


def head_number(token: Token, sentence: Span) -> int:
    return 0 if token.head.i == token.i else token.head.i - sentence.start + 1


def conllu_lines(doc: Doc, name: str) -> str:
    lines = [f"# newdoc id = {name}"]
    for sentence in doc.sents:
        lines.append(f"# text = {' '.join(sentence.text.split())}")
        for number, token in enumerate(sentence, start=1):
            cells = [number, token.text.strip(), token.lemma_.strip(), token.pos_, token.tag_]
            cells += [token.morph, head_number(token, sentence), token.dep_, ""]
            cells += ["" if token.whitespace_ else "SpaceAfter=No"]
            lines.append("\t".join(str(cell) or "_" for cell in cells))
        lines.append("")
    return "\n".join(lines) + "\n"


def subtitles(nlp: Language, path: Path) -> str:
    """Each sentence is wrapped, and its lines make cues."""
    words = json.loads(path.read_bytes())["result"]
    doc = nlp(Doc(nlp.vocab, [each["word"] for each in words]))
    blocks: list[str] = []
    first = 0
    for sentence in doc.sents:
        lines = textwrap.wrap(
            sentence.text, LINE_LENGTH, break_long_words=False, break_on_hyphens=False
        )
        for start in range(0, len(lines), LINES_IN_CUE):
            text = "\n".join(lines[start : start + LINES_IN_CUE])
            end = first + len(text.split())
            times = f"{clock(words[first]['start'])} --> {clock(words[end - 1]['end'])}"
            blocks.append(f"{len(blocks) + 1}\n{times}\n{text}\n\n")
            first = end
    return "".join(blocks)


def clock(seconds: float) -> str:
    minutes, rest = divmod(round(1000 * seconds), 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{rest // 1000:02},{rest % 1000:03}"
