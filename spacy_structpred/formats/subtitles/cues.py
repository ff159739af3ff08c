"""Make the cues of a Doc: time its words, choose the breaks, and time the cues."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from spacy.tokens import Doc

from spacy_structpred.doc.offset_rows import TIMES
from spacy_structpred.formats.spoken_times import set_times
from spacy_structpred.formats.spoken_words import Word, joined, words_of
from spacy_structpred.formats.subtitles.break_costs import AFTER_ARTICLE, break_costs
from spacy_structpred.formats.subtitles.layout import LONG_SILENCE, lay_out
from spacy_structpred.formats.subtitles.options import SubtitleOptions
from spacy_structpred.formats.subtitles.schedule import schedule

_MOST_HOURS = 99  # SRT has two digits for them.


class SubtitleError(ValueError):
    """Docs of which no subtitles can be made."""


@dataclass(frozen=True)
class Cue:
    start: int  # In milliseconds.
    end: int
    lines: list[str]
    speaker: str


def cues_of(doc: Doc, options: SubtitleOptions) -> list[Cue]:
    words = _timed_words(doc)
    if options.speaker_names:
        words = list(_with_names(words))
    costs = break_costs(doc, words)
    _hold_back_articles(words, costs)
    cues = lay_out(words, costs, options)
    speech = [(round(1000 * cue[0][0].start), round(1000 * cue[-1][-1].end)) for cue in cues]
    return [
        Cue(start, end, [joined(line) for line in cue], cue[0][0].speaker)
        for cue, (start, end) in zip(cues, schedule(speech, options))
    ]


def _timed_words(doc: Doc) -> list[Word]:
    words, rows = words_of(doc), TIMES.get(doc)
    if words and not rows:
        raise SubtitleError(
            "The text has no times, and subtitles need them. "
            "Start from a recogniser's output with times, or from other subtitles."
        )
    set_times(words, rows)
    if words and words[-1].end > 3600 * _MOST_HOURS:
        raise SubtitleError(
            f"The times go beyond {_MOST_HOURS} hours, which subtitles cannot. Are they in seconds?"
        )
    return words


def _with_names(words: Sequence[Word]) -> Iterator[Word]:
    """A name is laid out as if it were the beginning of its turn's first token."""
    speaker = ""
    for word in words:
        if word.speaker and word.speaker != speaker:
            for part in f"{word.speaker}:".split(" "):
                yield replace(word, text=part, last=word.first, end=word.start)
                word = replace(
                    word, follows_space=True, starts_sentence=False, starts_paragraph=False
                )
        speaker = word.speaker
        yield word


def _hold_back_articles(words: Sequence[Word], costs: Sequence[float]) -> None:
    """Where a speaker falls silent after an article, it is shown with the words that follow."""
    for i in reversed(range(1, len(words))):
        article, pause = words[i - 1], words[i].start - words[i - 1].end
        if costs[i] >= AFTER_ARTICLE and pause >= LONG_SILENCE and not words[i].starts_sentence:
            article.start, article.end = article.start + pause, words[i].start
