"""From the model's choices to mentions: who speaks each quote, and who hears it."""

from typing import NamedTuple

import numpy as np

from spacy_structpred.tasks.coref.speakers.clues import Clues
from spacy_structpred.tasks.coref.speakers.figures import renumbered
from spacy_structpred.tasks.coref.speakers.layout import SHORT_PAUSE
from spacy_structpred.tasks.coref.speakers.options import Form
from spacy_structpred.tasks.coref.speakers.scene import NOBODY


class Attribution(NamedTuple):
    speakers: np.ndarray  # For each quote, a mention or -1.
    hearers: np.ndarray
    clusters: np.ndarray  # Those of the scene, with the pronouns of tags in their speakers'.
    moved: np.ndarray  # Those pronouns, where they were in another cluster.

    @classmethod
    def of(cls, clues: Clues, chosen: np.ndarray) -> "Attribution":
        """`chosen` has a figure for each turn, or -1."""
        speakers = clues.layout.tags
        if NOBODY in speakers.tolist():
            speakers = np.where(speakers >= 0, speakers, _nearest_mentions(clues, chosen))
        clusters, moved = _with_pronouns_moved(clues, chosen)
        hearers = _hearers(clues, chosen, speakers)

        sizes = [len(turn.quotes) for turn in clues.layout.turns]
        speakers, hearers = speakers.repeat(sizes), hearers.repeat(sizes)
        own = clues.layout.tags_of_quotes
        speakers = np.where((own >= 0) & (clusters[own] == clusters[speakers]), own, speakers)
        hearers[(clusters[hearers] == clusters[speakers]) & (speakers >= 0)] = NOBODY
        return cls(speakers.astype(np.int32), hearers.astype(np.int32), clusters, moved)


def _nearest_mentions(clues: Clues, chosen: np.ndarray) -> np.ndarray:
    """The figure's last name or noun up to the end of the turn's paragraph, or else its next.

    A pronoun may yet change its cluster, so it stands only for a figure that has nothing else.
    """
    figures, n_words = clues.figures_of, clues.scene.n_words
    shown = figures.shown
    is_pronoun = figures.forms[shown] == int(Form.PRONOUN)
    has_noun = np.bincount(figures.numbers[shown[~is_pronoun]], minlength=len(figures.clusters))
    shown = shown[~is_pronoun | (has_noun[figures.numbers[shown]] == 0)]
    keys = figures.numbers[shown] * np.int64(n_words) + figures.heads[shown]
    order = keys.argsort()
    owners = np.append(figures.numbers[shown[order]], [-2])
    shown = np.append(shown[order], [NOBODY])
    places = keys[order].searchsorted(chosen * np.int64(n_words) + clues.layout.paragraph_ends)
    places -= owners[places - 1] == chosen
    return np.where(owners[places] == chosen, shown[places], NOBODY)


def _with_pronouns_moved(clues: Clues, chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A tag's pronoun takes along those of its cluster in its paragraph's narration, unless a noun
    of that cluster stands between them.
    """
    scene, figures = clues.scene, clues.figures_of
    tags, moved = clues.layout.tags, []
    overruled = ((tags >= 0) & (chosen >= 0) & (figures.numbers[tags] != chosen)).nonzero()[0]
    if not len(overruled):
        return scene.cast.clusters, overruled
    clusters = scene.cast.clusters.copy()
    for turn in overruled.tolist():
        tag = tags.item(turn)
        words = range(
            clues.layout.paragraph_starts.item(turn), clues.layout.paragraph_ends.item(turn)
        )
        mates = [m for m in scene.mentions_in(words) if clusters[m] == clusters[tag]]
        mates = [m for m in mates if figures.is_narrated[m]]
        nouns = [m for m in mates if figures.forms.item(m) != Form.PRONOUN and m != tag]
        first = tag if any(noun < tag for noun in nouns) else 0
        end = next((noun for noun in nouns if noun > tag), len(clusters))
        pronouns = [tag, *(m for m in mates if first <= m < end)]
        clusters[pronouns] = figures.clusters[chosen[turn]]
        moved += pronouns
    return renumbered(clusters), np.array(moved, int)


def _hearers(clues: Clues, chosen: np.ndarray, speakers: np.ndarray) -> np.ndarray:
    """Whom the turn or its tag addresses. Or else, in a dialogue, the one who speaks before and
    after, unless those are two.
    """
    if len(chosen) == 1 or not clues.layout.is_dialogue.any():
        return clues.layout.hearers
    follows = (clues.layout.pauses[1:] <= SHORT_PAUSE) & (chosen[1:] != chosen[:-1])
    before, after = np.full(len(chosen), NOBODY), np.full(len(chosen), NOBODY)
    before[1:][follows], after[:-1][follows] = speakers[:-1][follows], speakers[1:][follows]
    has_both = (before >= 0) & (after >= 0)
    partners = np.where(before >= 0, before, after)
    partners[1:-1][has_both[1:-1] & (chosen[:-2] != chosen[2:])] = NOBODY
    partners[~clues.layout.is_dialogue] = NOBODY
    # A name that the narration never has is a pet name or an oath, if somebody else answers.
    figures = clues.figures_of
    is_narrated = np.zeros(len(figures.clusters) + 1, bool)
    is_narrated[figures.numbers[figures.is_narrated]] = True
    is_stray = ~is_narrated[figures.numbers[clues.layout.hearers]] & has_both & (partners >= 0)
    return np.where((clues.layout.hearers < 0) | is_stray, partners, clues.layout.hearers)
