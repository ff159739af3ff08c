"""JSON Lines: a document a line, with its annotation at character offsets."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, TextIO

from spacy.language import Language
from spacy.tokens import Doc, Span

from spacy_structpred.doc.clusters import Extent, get_clusters, in_text_order, set_clusters
from spacy_structpred.doc.extensions.entities import speaker_names
from spacy_structpred.doc.extensions.quotes import speaker_of
from spacy_structpred.doc.extensions.readable import readable
from spacy_structpred.doc.extensions.resolved_text import resolved_text
from spacy_structpred.doc.extensions.times import time_range
from spacy_structpred.doc.extensions.voices import turn_speaker
from spacy_structpred.doc.keys import DOC_ID, GENRE, PARTIAL, QUOTES, RECORD, SPEAKERS
from spacy_structpred.doc.offset_rows import QUOTE_SPEAKERS, TIMES
from spacy_structpred.doc.span_groups import get_spans, set_spans
from spacy_structpred.formats.entity_records import entities_in, entity_records
from spacy_structpred.formats.options import ReadOptions
from spacy_structpred.formats.source import FormatError, numbered_lines
from spacy_structpred.formats.speaker_labels import labelled_turns
from spacy_structpred.formats.tokenizing import span_at, tokenize, without_blanks
from spacy_structpred.formats.transcript import Piece, make_doc, mark_breaks, mark_unspoken

# Stands for `"partial": true`, which names no scheme.
UNNAMED_SCHEME = "unnamed"

_QUOTE_FIELDS = {"start_char", "end_char", "speaker", "speaker_mention"}


def read_jsonl(path: Path | str, nlp: Language, **options: Any) -> Iterator[Doc]:
    """Read `text` and any `clusters`, `speakers`, `quotes`, `ents`, `partial`, `genre` and `id`.

    Other fields pass through.
    """
    path, chosen = Path(path), ReadOptions(**options)
    for number, line in numbered_lines(path, chosen.encoding):
        if not line.strip():
            continue
        try:
            doc = _make_doc(json.loads(line), nlp, chosen)
        except json.JSONDecodeError as error:
            chosen.on_error(
                FormatError(path, number, f"not JSON ({error.msg} at column {error.colno})")
            )
        except (ValueError, RecursionError) as error:
            chosen.on_error(FormatError(path, number, str(error)))
        else:
            yield doc


def _make_doc(record: Any, nlp: Language, options: ReadOptions) -> Doc:
    if not (isinstance(record, dict) and isinstance(text := record.get("text"), str)):
        raise ValueError('expected an object with a string as its "text"')
    json.dumps(record, ensure_ascii=False).encode()  # Half of a surrogate pair is no text.
    clusters = [
        [_extent(mention, text, "mention") for mention in _list(cluster, "a cluster")]
        for cluster in _list(record.get("clusters") or [], '"clusters"')
    ]
    # A list of names, say, is the user's own field.
    turns = record.get("speakers")
    if not (isinstance(turns, list) and all(isinstance(turn, list) for turn in turns)):
        turns = []
    speakers = sorted((*_extent(turn, text, "turn"), str(turn[2])) for turn in turns)
    quotes = _quotes(record.get("quotes"), text)
    entities = entities_in(record.get("ents"), text)
    labels: list[Extent] = []
    reads_labels = options.speaker_lines and not speakers
    if reads_labels and _may_have_offsets(record):
        labels, speakers = labelled_turns(text)
    extents = [
        *(mention for cluster in clusters for mention in cluster),
        *(run[:2] for run in (*speakers, *(entities or ()))),
        *labels,
        *(extent for pair in (quotes or {}).items() for extent in pair if extent),
    ]
    if reads_labels and not _may_have_offsets(record):
        doc = make_doc(map(Piece, text.splitlines(keepends=True)), nlp, options)
    else:
        doc = tokenize(text, options.tokenizer(nlp), (offset for e in extents for offset in e))
        mark_breaks(doc, text)
        mark_unspoken(doc, labels)

    spans = ([span_at(doc, *mention) for mention in cluster] for cluster in clusters)
    set_clusters(doc, in_text_order([(s.start, s.end) for s in cluster] for cluster in spans))
    if speakers:
        set_spans(doc, SPEAKERS, [span_at(doc, *turn) for turn in speakers])
    if quotes:
        _set_quotes(doc, quotes)
    if entities is not None:
        doc.ents = [span_at(doc, *entity) for entity in entities]
    if scheme := _scheme(record.get("partial")):
        doc.user_data[PARTIAL] = scheme
    for key, name in ((DOC_ID, "id"), (GENRE, "genre")):
        if record.get(name) is not None:
            doc.user_data[key] = str(record[name])
    is_ours = {"speakers": bool(turns), "quotes": quotes is not None, "partial": bool(scheme)}
    is_ours |= {"text": True, "clusters": True, "ents": entities is not None}
    doc.user_data[RECORD] = json.dumps({k: v for k, v in record.items() if not is_ours.get(k)})
    return doc


def _may_have_offsets(record: dict[str, Any]) -> bool:
    """Any number in a field of the user's may point into the text, which must then stay whole."""
    others = [value for key, value in record.items() if key not in ("text", "id", "genre")]
    return any(map(str.isdigit, json.dumps(others, ensure_ascii=False)))


def _quotes(value: Any, text: str) -> dict[Extent, Extent | None] | None:
    """Each quote with the mention that speaks it. None if the field is the user's own."""
    if not (isinstance(value, list) and all(map(_is_quote, value))):
        return None
    quotes = {}
    for quote in value:
        extent = _extent([quote["start_char"], quote["end_char"]], text, "quote")
        speaker = quote["speaker_mention"]
        quotes[extent] = None if speaker is None else _extent(speaker, text, "speaker_mention")
    return quotes


def _is_quote(value: Any) -> bool:
    return isinstance(value, dict) and value.keys() | {"speaker"} == _QUOTE_FIELDS


def _set_quotes(doc: Doc, quotes: dict[Extent, Extent | None]) -> None:
    set_spans(doc, QUOTES, [span_at(doc, *quote) for quote in sorted(quotes)])
    rows = ([*quote, *speaker] for quote, speaker in quotes.items() if speaker)
    QUOTE_SPEAKERS.set(doc, sorted(rows))


def _scheme(partial: Any) -> str:
    """Any other value than true or a name is the user's own."""
    if partial is True:
        return UNNAMED_SCHEME
    return partial if isinstance(partial, str) else ""


def _list(value: Any, name: str) -> list[Any]:
    if not isinstance(value, list):
        raise ValueError(f"{name} must be a list, not {value!r}")
    return value


def _extent(value: Any, text: str, kind: str) -> tuple[int, int]:
    size, shape = (3, "[start, end, name]") if kind == "turn" else (2, "[start, end]")
    is_shaped = isinstance(value, list) and len(value) == size
    if not (is_shaped and all(type(x) in (int, float) and x % 1 == 0 for x in value[:2])):
        raise ValueError(f"a {kind} must be {shape}, not {value!r}")
    if not 0 <= value[0] < value[1] <= len(text):
        raise ValueError(
            f"the {kind} {value} is empty or outside its text of {len(text)} characters"
        )
    start, end = without_blanks(text, int(value[0]), int(value[1]))
    if start == end:
        raise ValueError(f"the {kind} {value} is only whitespace")
    return start, end


def write_jsonl(docs: Iterable[Doc], file: TextIO) -> None:
    for doc in docs:
        names = {"id": DOC_ID, "genre": GENRE}
        record = {name: doc.user_data[key] for name, key in names.items() if key in doc.user_data}
        record |= json.loads(doc.user_data.get(RECORD, "{}"))
        if scheme := doc.user_data.get(PARTIAL):
            record["partial"] = True if scheme == UNNAMED_SCHEME else scheme
        record["text"] = doc.text
        if doc.has_annotation("SENT_START"):
            record["sentences"] = [_sentence(each) for each in doc.sents if each.text.strip()]
        if turns := get_spans(doc, SPEAKERS):
            record["speakers"] = [[turn.start_char, turn.end_char, turn.label_] for turn in turns]
        record["clusters"] = [[[m.start_char, m.end_char] for m in c] for c in get_clusters(doc)]
        record.setdefault("quotes", list(_quote_records(doc)))
        if doc.has_annotation("ENT_IOB"):
            record["structpred_ents" if "ents" in record else "ents"] = entity_records(doc)
        file.write(json.dumps(record, ensure_ascii=False) + "\n")


def _quote_records(doc: Doc) -> Iterator[dict[str, Any]]:
    names = speaker_names(doc)
    for quote in get_spans(doc, QUOTES):
        speaker = speaker_of(quote)
        yield {
            "start_char": quote.start_char,
            "end_char": quote.end_char,
            "speaker": names.get(quote.start),
            "speaker_mention": [speaker.start_char, speaker.end_char] if speaker else None,
        }


def _sentence(sentence: Span) -> dict[str, Any]:
    words = [token for token in sentence if not token.is_space]
    numbers = {word.i: number for number, word in enumerate(words, start=1)}
    sentence = sentence.doc[words[0].i : words[-1].i + 1]
    seconds = time_range(sentence) or (None, None)
    return {
        "text": sentence.text,
        "readable": readable(sentence),
        "resolved": resolved_text(sentence),
        "speaker": turn_speaker(words[0]),
        **(dict(zip(("start", "end"), seconds)) if TIMES.get(sentence.doc) else {}),
        "start_char": sentence.start_char,
        "end_char": sentence.end_char,
        "words": [
            {
                "text": word.text,
                "start_char": word.idx,
                "lemma": word.lemma_,
                "pos": word.pos_,
                "tag": word.tag_,
                "morph": str(word.morph),
                "head": numbers.get(word.head.i, 0) if word.head.i != word.i else 0,
                "dep": word.dep_,
            }
            for word in words
        ],
    }
