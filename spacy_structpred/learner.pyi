from spacy_structpred.settings import Settings
from spacy_structpred.task import Task

class Learner:
    n_instances: int
    n_updates: int
    n_steps: int
    n_steps_used: int
    total_loss: float
    def __init__(self, settings: Settings, seed: int = 0) -> None: ...
    def learn(self, task: Task) -> None: ...
