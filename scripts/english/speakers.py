"""Train the model that finds who speaks each quote, and add it to the bundle.

It learns from the speech tags of LitBank's novels and of Wikinews, hidden, and from LitBank's
annotated quotes. The pipeline's own coreference reads all of them first.
"""

import argparse
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from random import Random

import spacy
from spacy.attrs import IDX, LENGTH
from spacy.language import Language

from scripts.english import cleaning, speakers_litbank
from scripts.english.aids import bundle_aids
from scripts.english.speakers_hiding import (
    Passage,
    hide_tags,
    introduced_turns,
    plain_turns,
    short_texts,
    speakers_by_turn,
)
from scripts.litbank import read_novels
from scripts.repositories import read_files
from spacy_structpred.tasks.coref.speakers.clues import Clues
from spacy_structpred.tasks.coref.speakers.model import Attributor, SpeakerGold, SpeakerSettings
from spacy_structpred.trainer import Trainer

# Gutenberg's numbers of the novels that are for scoring: PDNC has the first four too.
_FOR_SCORING = {"11", "160", "174", "5230", "1155", "2852"}
_FOR_TUNING = {"434", "730", "1342", "2891", "8867"}
# In characters: how much of a novel is read, and how much is read again as short texts.
_LONGEST_NOVEL, _CUT_SHORT = 500_000, 200_000
_BEFORE_A_TAG, _FEWEST_TAGS = re.compile(r'[,?!]["”’\']\s\w'), 300
_IN_A_REPORT = re.compile(r'["”],? (\w+ ){0,3}(said|says|added|told)|\n["“]')
# How often tags are hidden in each text, and how often an epoch has each report.
_NOVEL_DRAWS, _NEWS_DRAWS, _REPEATS, _EPOCHS = 2, 4, 3, 3
_HIDDEN = 1  # The scheme of the novels. Prediction has that of the other texts.


def read_passage(nlp: Language, text: str) -> Passage | None:
    """None for a text without quotes."""
    doc = nlp(text, disable=["latent_coref"])
    ((words, (resolution,)),) = nlp.get_pipe("latent_coref").predict([doc])  # type: ignore[attr-defined]
    if resolution.reading.scene is None:
        return None
    offsets = doc.to_array([IDX, LENGTH])[words.positions].astype(int).cumsum(axis=1)
    return Passage(text, offsets, Clues(resolution.reading.scene))


def from_novel(nlp: Language, text: str, rng: Random) -> Iterator[SpeakerGold]:
    if not (passage := read_passage(nlp, text)):
        return
    drawn = [hide_tags(passage, rng) for _ in range(_NOVEL_DRAWS)]
    text, labels = hide_tags(passage, rng)
    for each, own in [*drawn, *short_texts(text[:_CUT_SHORT], labels, rng)]:
        if own and (edited := read_passage(nlp, each)):
            speakers = dict(plain_turns(edited)) | speakers_by_turn(edited, own)
            yield SpeakerGold(edited.clues, speakers, _HIDDEN)


def from_novels(nlp: Language, novels: Mapping[str, str], rng: Random) -> Iterator[SpeakerGold]:
    for name, novel in sorted(novels.items()):
        text = "\n\n".join(cleaning.novel(novel))[:_LONGEST_NOVEL]
        has_dialogue = len(_BEFORE_A_TAG.findall(text)) >= _FEWEST_TAGS
        if has_dialogue and name.partition("_")[0] not in _FOR_TUNING:
            yield from from_novel(nlp, text, rng)


def from_news(nlp: Language, assets: Path, rng: Random) -> Iterator[SpeakerGold]:
    """In a short report the links of pronouns can be trusted, as in a novel they cannot."""
    for _, page in sorted(read_files("yanaiela/TNE", assets).items()):
        text = "\n\n".join(cleaning.news(page.decode()))
        if not (_IN_A_REPORT.search(text) and (passage := read_passage(nlp, text))):
            continue
        drawn = dict(hide_tags(passage, rng, trusts_links=True) for _ in range(_NEWS_DRAWS))
        for each, labels in drawn.items():
            edited = read_passage(nlp, each) if labels else passage
            if edited and (speakers := introduced_turns(edited) | speakers_by_turn(edited, labels)):
                is_typical = edited.clues.layout.is_report
                yield SpeakerGold(edited.clues, speakers, 0 if is_typical else _HIDDEN)


def from_excerpts(nlp: Language, assets: Path, novels: Mapping[str, str]) -> Iterator[SpeakerGold]:
    for excerpt in speakers_litbank.read_excerpts(assets, novels):
        if passage := read_passage(nlp, excerpt.marked.text):
            yield SpeakerGold(passage.clues, speakers_litbank.speakers_by_turn(passage, excerpt))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assets", type=Path)
    args = parser.parse_args()
    nlp, rng = spacy.load("spacy_structpred", exclude=["ner", "perceptron_lemmatizer"]), Random(0)
    novels = read_novels(args.assets)
    novels = {name: novels[name] for name in novels if name.partition("_")[0] not in _FOR_SCORING}

    settings = SpeakerSettings()
    model = Attributor.blank(settings)
    # Each is encoded as it comes, so that the parses of all the novels are never in memory at once.
    texts = [model.encode(gold, settings) for gold in from_novels(nlp, novels, rng)]
    texts += [model.encode(gold, settings) for gold in from_news(nlp, args.assets, rng)] * _REPEATS
    texts += [model.encode(gold, settings) for gold in from_excerpts(nlp, args.assets, novels)]
    for epoch in range(_EPOCHS):
        model.learn(texts, settings, Trainer(settings, seed=epoch))
    bundle_aids(attributor=model)


if __name__ == "__main__":
    main()
