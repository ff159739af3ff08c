"""UDPipe 1 as a spaCy component, so that it is scored and timed like the others."""

from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from spacy_structpred.formats.words.document import Document


@Language.factory("udpipe", assigns=["token.pos", "token.head", "token.dep"])
class UDPipe:
    """Tags and lemmatizes the sentences that a Doc has, and parses them if its model can."""

    def __init__(self, nlp: Language, name: str, path: str) -> None:
        from ufal import udpipe

        self.new_sentence, self.model = udpipe.Sentence, udpipe.Model.load(path)

    def __call__(self, doc: Doc) -> Doc:
        document = Document.from_doc(doc)
        for extent in document.sentences():
            sentence = self.new_sentence()
            for i in extent:
                sentence.addWord(document.words[i].form)
            self.model.tag(sentence, self.model.DEFAULT)
            self.model.parse(sentence, self.model.DEFAULT)
            for i, found in zip(extent, list(sentence.words)[1:]):
                word = document.words[i]
                word.upos, word.lemma, word.label = found.upostag, found.lemma, found.deprel
                if word.label:
                    word.head = extent.start + found.head - 1 if found.head else i
        return document.to_doc(doc.vocab)


def load(path: Path, lang: str) -> Language:
    nlp = spacy.blank(lang)
    nlp.add_pipe("udpipe", config={"path": str(path)})
    return nlp
