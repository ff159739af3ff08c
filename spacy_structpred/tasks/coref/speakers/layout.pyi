import numpy as np

from spacy_structpred.tasks.coref.speakers.scene import Scene
from spacy_structpred.tasks.coref.speakers.turns import Turn

SHORT_PAUSE: int

class Layout:
    turns: list[Turn]
    talk_starts: np.ndarray
    talk_ends: np.ndarray
    first_quotes: np.ndarray
    last_quotes: np.ndarray
    starts: np.ndarray
    ends: np.ndarray
    stops: np.ndarray
    paragraph_starts: np.ndarray
    paragraph_ends: np.ndarray
    pause_starts: np.ndarray
    pauses: np.ndarray
    follows: np.ndarray
    tags: np.ndarray
    verbs: np.ndarray
    hearers: np.ndarray
    calls: np.ndarray
    has_you: np.ndarray
    is_dialogue: np.ndarray
    forms_of_mentions: np.ndarray
    tags_of_quotes: np.ndarray
    all_calls: np.ndarray
    is_report: bool
    def __init__(self, scene: Scene) -> None: ...
    def first(self, mentions: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray: ...
    def last(self, mentions: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray: ...
