from spacy_structpred.task import Task

class NodePool:
    def __init__(self, task: Task) -> None: ...
