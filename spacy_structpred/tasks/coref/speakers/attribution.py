"""Find who speaks each quote and to whom."""

import numpy as np

from spacy_structpred.tasks.coref.mentions.discourse import Discourse
from spacy_structpred.tasks.coref.speakers.scene import NOBODY, Cast, Scene
from spacy_structpred.tasks.coref.speakers.turn_taking import Conversation
from spacy_structpred.tasks.coref.speakers.turns import conversations


def attribute(discourse: Discourse, cast: Cast, says: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each quote, the mention that speaks it and the one that hears it, or -1.

    `says` tells of each word whether it is a verb of speech. Without any, the trees must do.
    """
    n_quotes = 0 if discourse.quotes is None else len(discourse.quotes)
    speakers, hearers = np.full((2, n_quotes), NOBODY, dtype=np.int32)
    if not (n_quotes and len(cast.spans)):
        return speakers, hearers
    scene = Scene(discourse, cast)
    for turns in conversations(scene, says):
        Conversation(scene, turns).resolve()
        for turn in turns:
            for quote in turn.quotes:
                speaker = turn.speaker if quote.speaker == NOBODY else quote.speaker
                speakers[quote.number] = speaker
                if scene.identity(turn.hearer) != scene.identity(speaker):
                    hearers[quote.number] = turn.hearer
    return speakers, hearers
