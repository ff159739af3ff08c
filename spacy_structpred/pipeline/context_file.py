"""Open the context model that a new model is to be trained with."""

from spacy_structpred.context.model import ContextModel


def context_for(path: str | None, language: str) -> ContextModel | None:
    if path is None:
        return None
    context = ContextModel.from_disk(path)
    if context.language != language:
        raise ValueError(
            f"{path} is a context model for the language {context.language!r}, but the pipeline "
            f"is for {language!r}. Make one for it with `structpred pretrain --lang {language}`."
        )
    return context
