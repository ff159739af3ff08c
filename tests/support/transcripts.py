"""What the tests of the readers look at in a Doc."""

from spacy_structpred.doc.offset_rows import TIMES


def turns_of(doc):
    return [(turn.label_, turn.text) for turn in doc.spans.get("speakers", [])]


def presets_of(doc):
    return [token.text for token in doc if token.is_sent_start]


def times_of(doc):
    text = doc.text
    return [(text[first:last], start, end) for first, last, start, end in TIMES.get(doc)]


def srt(*cues):
    """A cue is a text, which lasts a second, or a text with its start and end."""
    timed = (cue if isinstance(cue, tuple) else (cue, i, i + 1) for i, cue in enumerate(cues))
    return "".join(
        f"{number}\n00:00:{start:06.3f} --> 00:00:{end:06.3f}\n{text}\n\n"
        for number, (text, start, end) in enumerate(timed, start=1)
    )


def vtt(*cues):
    return f"WEBVTT\n\n{srt(*cues)}"
