from spacy_structpred.weights import Weights

class Task:
    weights: Weights
