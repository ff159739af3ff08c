"""Small invented corpora, in which every sentence follows one of a few patterns."""

import random

from spacy.tokens import Span

from spacy_structpred.formats.words.document import Document, Word

# A word is form/UPOS/head/label[/features][/who], with heads counted from 1.
ENGLISH = {
    "people": {"Fem": ["Nora", "Ida", "Mia", "Vera"], "Masc": ["Omar", "Luis", "Ken", "Tariq"]},
    "pronouns": {"Fem": "she", "Masc": "he"},
    "things": ["kettle", "parcel", "ladder", "scarf", "ticket", "lamp"],
    "opening": "{name}/PROPN/2/nsubj/Number=Sing/P bought/VERB/0/root a/DET/4/det "
    "{thing}/NOUN/2/obj/Number=Sing/T",
    "sequels": [
        "{pronoun}/PRON/2/nsubj/Gender={gender}|Person=3/P likes/VERB/0/root "
        "it/PRON/2/obj/Gender=Neut|Person=3/T",
        "the/DET/2/det {thing}/NOUN/3/nsubj/Number=Sing/T broke/VERB/0/root today/ADV/3/advmod",
        "a/DET/2/det letter/NOUN/3/nsubj/Number=Sing arrived/VERB/0/root today/ADV/3/advmod "
        "that/SCONJ/7/mark {name}/PROPN/7/nsubj/Number=Sing/P wrote/VERB/2/acl:relcl",
        "it/PRON/2/expl/Gender=Neut|Person=3 rained/VERB/0/root",
    ],
}
GERMAN = {
    "people": {"Fem": ["Greta", "Anke", "Lotte"], "Masc": ["Jonas", "Bernd", "Ulf"]},
    "pronouns": {"Fem": "sie", "Masc": "er"},
    "things": ["Buch", "Fahrrad", "Sofa", "Klavier"],
    "opening": "{name}/PROPN/2/nsubj/Number=Sing/P hat/VERB/0/root ein/DET/4/det "
    "{thing}/NOUN/2/obj/Gender=Neut/T",
    "sequels": [
        "heute/ADV/2/advmod putzt/VERB/0/root {pronoun}/PRON/2/nsubj/Gender={gender}|Person=3/P "
        "es/PRON/2/obj/Gender=Neut|Person=3/T",
        "das/DET/2/det {thing}/NOUN/3/nsubj/Gender=Neut/T wackelt/VERB/0/root",
        "es/PRON/2/expl/Gender=Neut|Person=3 regnet/VERB/0/root",
    ],
}
LEMMAS = {"bought": "buy", "likes": "like", "broke": "break", "wrote": "write", "rained": "rain"}


def make_docs(vocab, n_docs, seed=0, language=ENGLISH):
    rng = random.Random(seed)
    return [_story(rng, language).to_doc(vocab) for _ in range(n_docs)]


def with_lemmas_and_entities(docs):
    for doc in docs:
        for token in doc:
            token.lemma_ = LEMMAS.get(token.text, token.text)
        names = [Span(doc, t.i, t.i + 1, "WHO") for t in doc if t.pos_ == "PROPN"]
        doc.ents = names + [Span(doc, t.i - 1, t.i + 1, "WHAT") for t in doc if t.pos_ == "NOUN"]
    return docs


def _story(rng, language):
    words, clusters = [], []
    for gender, thing in zip(rng.sample(["Fem", "Masc"], 2), rng.sample(language["things"], 2)):
        name, pronoun = rng.choice(language["people"][gender]), language["pronouns"][gender]
        mentions = {"P": [], "T": []}
        for pattern in [language["opening"], *rng.sample(language["sequels"], 2)]:
            offset = len(words)
            for item in pattern.format(
                name=name, pronoun=pronoun, gender=gender, thing=thing
            ).split():
                form, upos, head, label, feats, who = [*item.split("/"), "", ""][:6]
                here = len(words)
                if who:
                    mentions[who].append((here - (upos == "NOUN"), here + 1))
                head = offset + int(head) - 1 if int(head) else here
                words.append(
                    Word(form, " ", "", upos, upos[:2], feats, head, label, here == offset)
                )
        clusters += [cluster for cluster in mentions.values() if len(cluster) > 1]
    return Document(words, clusters)
