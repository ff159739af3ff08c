"""What users do to a Doc."""

from spacy.tokens import DocBin


def merge(doc, *extents):
    with doc.retokenize() as retokenizer:
        for start, end in extents:
            retokenizer.merge(doc[start:end])
    return doc


def through_docbin(doc):
    data = DocBin(store_user_data=True, docs=[doc]).to_bytes()
    return next(DocBin(store_user_data=True).from_bytes(data).get_docs(doc.vocab))
