from enum import IntEnum

import numpy as np

from spacy_structpred.tasks.parsing.tokens import Tokens

class Transition(IntEnum):
    SHIFT = 0
    LEFT_ARC = 1
    RIGHT_ARC = 2
    SWAP = 3
    SENT_BOUND = 4
    N_TRANSITIONS = 5

class Timing(IntEnum):
    NEVER = 0
    EARLY = 1
    LATE = 2
    ANY_TIME = 3

class TransitionSystem:
    def __init__(
        self,
        tokens: Tokens,
        timing: Timing,
        presets: np.ndarray,
        max_sentence_length: int,
        labels_are_roles: bool = False,
        extra_swaps: int = 0,
    ) -> None: ...
