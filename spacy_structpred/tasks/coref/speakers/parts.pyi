from collections.abc import Iterable
from enum import IntEnum

import numpy as np

from spacy_structpred.tasks.coref.speakers.figures import Figures
from spacy_structpred.tasks.coref.speakers.layout import Layout
from spacy_structpred.tasks.coref.speakers.scene import Scene

class TagKind(IntEnum):
    NO_TAG = 1
    PRONOUN_TAG = 2
    NOUN_TAG = 3
    SURE_TAG = 4

def is_among(values: np.ndarray, few: Iterable[int]) -> np.ndarray: ...
def forms_in(scene: Scene) -> np.ndarray: ...
def calls_in(scene: Scene) -> np.ndarray: ...
def find_figures(
    scene: Scene, forms: np.ndarray, is_tag: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]: ...
def kinds_of_tags(scene: Scene, layout: Layout, figures: Figures) -> np.ndarray: ...
