"""All that the model is told of a text's turns, as the arrays that options.pxd describes."""

from functools import cached_property

import numpy as np

from spacy_structpred.tasks.coref.speakers import options
from spacy_structpred.tasks.coref.speakers.aliases import with_aliases
from spacy_structpred.tasks.coref.speakers.figures import Figures, as_rows
from spacy_structpred.tasks.coref.speakers.layout import Layout
from spacy_structpred.tasks.coref.speakers.narration import POSSESSORS
from spacy_structpred.tasks.coref.speakers.options import Sign
from spacy_structpred.tasks.coref.speakers.parts import TagKind, is_among, kinds_of_tags
from spacy_structpred.tasks.coref.speakers.scene import NOBODY, Scene
from spacy_structpred.text.spelling import SPELLING_COLUMNS
from spacy_structpred.text.universal import TAG_COLUMNS

_WORD = SPELLING_COLUMNS.index("word")
_NO_TAG, _NOUN_TAG, _SURE_TAG = int(TagKind.NO_TAG), int(TagKind.NOUN_TAG), int(TagKind.SURE_TAG)
_DETERMINING = [TAG_COLUMNS.index(name) for name in ("definite", "poss", "person")]
_LENGTHS = np.array([1, 6, 12, 25, 50, 100, 300])
# How far a speaker may be from a turn of a conversation, and from a lone quote without a tag.
_REACH, _LONE_REACH = 4000, 60


class Clues:
    """Most arrays have a row for each turn of `layout`, which says what the scene must have."""

    def __init__(self, scene: Scene) -> None:
        self.layout = layout = Layout(scene)
        self.scene = scene = with_aliases(scene, layout)
        tags, calls = layout.tags_of_quotes, np.concatenate([layout.all_calls, layout.hearers])
        forms = layout.forms_of_mentions
        self.figures_of = figures = Figures(scene, forms, tags[tags >= 0], calls[calls >= 0])
        self.kinds = kinds_of_tags(scene, layout, figures)
        # The figure that each turn's tag names, or NOBODY if the model is to choose.
        self.named = np.where(self.kinds == _SURE_TAG, figures.numbers[layout.tags], NOBODY)

    @cached_property
    def references(self) -> np.ndarray:
        figures, genders = self.figures_of, self.scene.cast.genders
        columns = {"figure": figures.numbers, "form": figures.forms, "gender": genders}
        return as_rows(columns, options.REFERENCE_COLUMNS)

    @cached_property
    def figures(self) -> np.ndarray:
        return as_rows(self.figures_of.traits(), options.FIGURE_COLUMNS)

    @cached_property
    def sightings(self) -> np.ndarray:
        columns = self.figures_of.sightings(self.layout.paragraph_ends)
        return as_rows(columns, options.SIGHTING_COLUMNS)

    @cached_property
    def places(self) -> np.ndarray:
        return as_rows(self._places(), options.PLACE_COLUMNS)

    @cached_property
    def cues(self) -> np.ndarray:
        return as_rows(self._cues(), options.CUE_COLUMNS)

    @cached_property
    def turn_atoms(self) -> np.ndarray:
        """With a blank row before the first turn, and another after the last."""
        rows = np.zeros((len(self.kinds) + 2, len(options.TURN_COLUMNS)), np.uint32)
        rows[1:-1] = as_rows(self._turn_atoms(), options.TURN_COLUMNS)
        return rows

    @cached_property
    def speech(self) -> np.ndarray:
        """The words of all quotes."""
        (starts, ends), places = self.scene.quote_rows.T, self._speech_starts
        words = np.arange(places[-1]) + (starts - places[:-1]).repeat(ends - starts)
        return self.scene.discourse.words.spelling[words, _WORD]

    @cached_property
    def _speech_starts(self) -> np.ndarray:
        """Where each quote begins in `speech`, and where the last ends."""
        starts, ends = self.scene.quote_rows.T
        return np.concatenate([[0], (ends - starts).cumsum()])

    def _places(self) -> dict[str, np.ndarray]:
        layout = self.layout
        is_lone = (layout.talk_ends - layout.talk_starts == 1) & (self.kinds == _NO_TAG)
        lone_reach = layout.starts - layout.paragraph_starts + _LONE_REACH
        return {
            "start": layout.starts,
            "end": layout.ends,
            "talk_start": layout.paragraph_starts[layout.talk_starts],
            "talk_end": layout.paragraph_ends[layout.talk_ends - 1],
            "reach": np.where(is_lone, lone_reach, _REACH),
            "speaker": self.named,
            "is_described": self.kinds == _NOUN_TAG,
            "owner": self._owners(),
            "answers": layout.follows & layout.is_dialogue & (self.kinds == _NO_TAG),
            "gender": self.scene.cast.genders[layout.tags] * (layout.tags >= 0),
            "first_word": self._speech_starts[layout.first_quotes],
            "end_word": self._speech_starts[layout.last_quotes + 1],
        }

    def _owners(self) -> np.ndarray:
        """Where a link makes a tag's noun and its owner one figure, it is no use."""
        scene, tags, numbers = self.scene, self.layout.tags, self.figures_of.numbers
        if _NOUN_TAG not in self.kinds:
            return np.full(len(tags), NOBODY)
        is_owner = is_among(scene.discourse.relations[self.figures_of.heads, 1], POSSESSORS)
        starts, _, heads = scene.cast.spans[tags].astype(np.int64).T
        owners = self.layout.last(is_owner.nonzero()[0], starts, heads)
        has_one = (self.kinds == _NOUN_TAG) & (owners >= 0) & (numbers[owners] != numbers[tags])
        return np.where(has_one, numbers[owners], NOBODY)

    def _cues(self) -> dict[str, np.ndarray]:
        layout = self.layout
        figures, starts, firsts = self.figures_of, layout.starts, layout.paragraph_starts
        actors, pause_starts = figures.actors, layout.pause_starts
        breaks = np.array([0, *self.scene.paragraph_starts])
        lead_starts = np.maximum(
            breaks[np.maximum(breaks.searchsorted(firsts) - 1, 0)], pause_starts
        )
        is_patient = figures.is_narrated & (figures.signs >= 0)
        is_patient[actors] = is_patient[layout.tags[layout.tags >= 0]] = False
        topics = (figures.signs == int(Sign.IS_TALKED_OF)).nonzero()[0]
        return {
            "tag": layout.tags,
            "hearer": layout.hearers,
            "call": layout.calls,
            "topic": layout.first(topics, starts, layout.ends),
            "opener": layout.first(actors, firsts, starts),
            "closer": layout.last(actors, firsts, starts),
            "after": layout.first(actors, starts, layout.paragraph_ends),
            "lead": layout.last(actors, pause_starts, firsts),
            "lead_opener": layout.first(actors, lead_starts, firsts),
            "patient": layout.last(is_patient.nonzero()[0], lead_starts, starts),
        }

    def _turn_atoms(self) -> dict[str, np.ndarray]:
        layout = self.layout
        scene, starts, ends = self.scene, layout.starts, layout.ends
        words = scene.discourse.words.spelling[:, _WORD]
        heads = self.figures_of.heads
        breaks = np.array(scene.paragraph_starts, int)
        paragraphs = breaks.searchsorted([starts, np.concatenate([[0], ends[:-1]]) - 1], "right")
        return {
            "tag": self.kinds,
            "tag_word": words[heads[layout.tags]] * (self.kinds == _NOUN_TAG),
            "tag_sort": self._sorts_of_tags(),
            "call_word": words[heads[layout.calls]] * (layout.calls >= 0),
            "verb": np.where(layout.verbs < 0, 0, words[layout.verbs]),
            "pause": _coarse(layout.pauses),
            "lead_in": _coarse(starts - layout.paragraph_starts),
            "tail": _coarse(layout.paragraph_ends - ends),
            "joins": paragraphs[0] == paragraphs[1],
            "length": _coarse(ends - starts),
            "first": words[np.minimum(starts + 1, ends - 1)],
            "stop": layout.stops,
            "has_you": layout.has_you,
            "is_dialogue": layout.is_dialogue,
            "is_report": np.full(len(starts), layout.is_report),
        }

    def _sorts_of_tags(self) -> np.ndarray:
        """Whether the speaker precedes the quote and has a gender, and how its phrase begins."""
        layout = self.layout
        cast, tags = self.scene.cast, layout.tags
        firsts = cast.spans[tags, 0]
        start = self.scene.discourse.words.tags[firsts][:, _DETERMINING].sum(1, np.int64)
        sorts = 4 * start * (self.kinds == _NOUN_TAG) + 2 * (cast.genders[tags] > 0)
        return (sorts + (firsts < layout.starts)) * (tags >= 0)


def _coarse(lengths: np.ndarray) -> np.ndarray:
    return 1 + _LENGTHS.searchsorted(lengths, "right")
