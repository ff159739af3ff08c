# cython: boundscheck=True, wraparound=True
"""The text and the times of one word or segment, in the shape that `segments.py` reads."""

from spacy_structpred.transcripts.pieces.piece cimport Piece
from spacy_structpred.transcripts.recognisers.node cimport Node

import re

from spacy_structpred.transcripts.recognisers.node import as_time

SEGMENTS = ("segments", "utterances", "paragraphs", "sentences", "snippets")
WORDS = ("words", "result", "word_segments", "chunks")
TEXT = ("word", "text")
SPEAKER = ("speaker", "speaker_id", "speaker_label", "speaker_name")
_OTHER_TIME = re.compile(r"(?:start|begin|offset).+|begin|offset|from", re.I)
_USUAL_WORD = 0.4  # In seconds
_KNOWN_SHAPES = (
    "We know the JSON of Whisper, OpenAI's API, WhisperX, whisper.cpp, Vosk, Hugging Face, NeMo, "
    "AssemblyAI, Amazon Transcribe, Google Speech-to-Text, Deepgram, Rev AI, Speechmatics, "
    'IBM Watson and YouTube, and any list like [{"text": "hello", "start": 0.5, "end": 0.9}]. '
    "Records must be objects, and --text-column names their text"
)


def read_words(list nodes not None, double per_second, speaker):
    """Hugging Face's chunks may be words or whole lines."""
    cdef list words = []
    cdef Node node
    for i in range(len(nodes)):
        node = with_end(nodes, i)
        check_is_text(node)
        text = "" if node.value_of(TEXT) is None else node.text_of(TEXT)
        # whisper.cpp's server replaces the bytes of a character that is cut in two.
        text, seconds = text.replace("\ufffd", ""), seconds_of(node, per_second)
        starts_line = not words or node.has_any(("timestamp",))
        words.append(Piece(text, seconds, node.name_of(SPEAKER) or speaker, starts_line))
    return words


cpdef Node with_end(list nodes, Py_ssize_t i):
    """Node `i` may have only a start, like a chunk in which the audio was cut off."""
    cdef Node node = nodes[i]
    start, end = times_of(node)
    if end is not None or start in (None, ""):
        return node
    end = times_of(nodes[i + 1])[0] if i + 1 < len(nodes) else None
    if end is None:
        end = round(node.number(start) + _USUAL_WORD * len(raw_text(node).split()), 3)
    return node.with_fields({"timestamp": [start, end]} if node.has("timestamp") else {"end": end})


cpdef seconds_of(Node node, double per_second):
    start, end = times_of(node)
    return node.seconds(start, end, per_second)


cpdef raw_text(Node node):
    text = node.value_of(TEXT)
    return text if isinstance(text, str) else ""


cpdef check_is_text(Node node):
    if isinstance(node.value_of(TEXT), str):
        key = None if node.has_any(("start", "timestamp")) else other_time(node)
        if key:
            cause = f'has a time as its "{key}", in an unknown unit'
            raise ValueError(f"{node.place} {cause}. {_KNOWN_SHAPES}")
    elif [] not in map(node.get, SEGMENTS + WORDS):
        cause = 'has no "segments", "result", "words" or "text"'
        raise ValueError(f"{node.place} {cause}. {_KNOWN_SHAPES}")


cdef tuple times_of(Node node):
    pair = node.value_of(("timestamp",))
    if isinstance(pair, list) and len(pair) == 2:
        return tuple(pair)
    start, end = node.value_of(("start",)), node.value_of(("end",))
    if end is None and start is not None and node.get("duration") is not None:
        end = round(node.number(start) + node.number(node.get("duration")), 6)
    return start, end


cdef other_time(Node node):
    """The name of a field that seems to be a start."""
    for key in filter(_OTHER_TIME.fullmatch, node.value):
        if as_time(node.get(key)) is not None:
            return key
    return None
