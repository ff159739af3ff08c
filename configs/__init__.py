"""The training configs, which the wheel ships as `spacy_structpred.configs`."""
