"""Put the cues of a Doc into a file."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TextIO

from spacy.tokens import Doc

from spacy_structpred.transcripts.speaker_labels import SHOWS_NAMES
from spacy_structpred.transcripts.subtitles.cue_text import srt_block, vtt_block, vtt_header
from spacy_structpred.transcripts.subtitles.cues import Cue, SubtitleError, cues_of
from spacy_structpred.transcripts.subtitles.options import SubtitleOptions


def write_srt(docs: Iterable[Doc], file: TextIO, **options: Any) -> None:
    """Write one Doc that has times. The keywords are the fields of SubtitleOptions."""
    chosen = SubtitleOptions(**options)
    if chosen.highlight_words:
        raise SubtitleError("SRT cannot highlight words. Write WebVTT instead.")
    named = replace(chosen, speaker_names=True)
    cues = _only(
        cues_of(doc, named if SHOWS_NAMES in doc.user_data else chosen, has_voice_tags=False)
        for doc in docs
    )
    for number, cue in enumerate(cues, start=1):
        file.write(f"{number}\n{srt_block(cue)}\n")


def write_vtt(docs: Iterable[Doc], file: TextIO, **options: Any) -> None:
    """As `write_srt`, and each cue has its speaker in a voice tag."""
    chosen = SubtitleOptions(**options)
    cues = _only(cues_of(doc, chosen) for doc in docs)
    file.write(vtt_header(chosen.highlight_words))
    for cue in cues:
        file.write(vtt_block(cue, chosen.highlight_words))


def _only(cues_of_docs: Iterable[list[Cue]]) -> list[Cue]:
    with_cues = filter(None, cues_of_docs)
    cues = next(with_cues, [])
    if any(with_cues):
        raise SubtitleError(
            "There are several documents, and their times would overlap. "
            "Each needs a subtitle file of its own."
        )
    return cues
