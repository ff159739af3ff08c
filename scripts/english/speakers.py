"""Train the model that finds who speaks each quote, and write it to a file.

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
from scripts.english.speakers_hiding import Passage, hide_tags, plain_turns, speakers_by_turn
from scripts.litbank import read_novels
from scripts.repositories import read_files
from spacy_structpred.tasks.coref.speakers.clues import Clues
from spacy_structpred.tasks.coref.speakers.model import Attributor, SpeakerGold, SpeakerSettings
from spacy_structpred.trainer import Trainer

# Gutenberg's numbers of the novels that are for scoring: PDNC has the first four too.
_FOR_SCORING = {"11", "160", "174", "5230", "1155", "2852"}
_FOR_TUNING = {"434", "730", "1342", "2891", "8867"}
_LONGEST_NOVEL, _FEWEST_TURNS = 500_000, 300  # In characters, and in those.
_END_OF_A_QUOTE = re.compile(r'[,?!]["”’\'] \w|["”], \w')
_EPOCHS = 4
# How often tags are hidden in each text, and how often an epoch has each annotated excerpt.
_NOVEL_DRAWS, _NEWS_DRAWS, _EXCERPT_REPEATS = 2, 4, 3


def read_passage(nlp: Language, text: str) -> Passage | None:
    """None for a text without quotes."""
    doc = nlp(text, disable=["latent_coref"])
    ((words, (resolution,)),) = nlp.get_pipe("latent_coref").predict([doc])  # type: ignore[attr-defined]
    if resolution.reading.scene is None:
        return None
    offsets = doc.to_array([IDX, LENGTH])[words.positions].astype(int).cumsum(axis=1)
    return Passage(text, offsets, Clues(resolution.reading.scene))


def with_tags_hidden(
    nlp: Language, passage: Passage, n_draws: int, rng: Random, is_news: bool = False
) -> Iterator[SpeakerGold]:
    """In a short report the links of pronouns can be trusted, and in a novel they cannot."""
    drawn = dict(hide_tags(passage, rng, trusts_links=is_news) for _ in range(n_draws))
    for text, labels in drawn.items():
        if labels and (edited := read_passage(nlp, text)):
            speakers = dict(plain_turns(edited)) | speakers_by_turn(edited, labels)
            yield SpeakerGold(edited.clues, speakers)


def from_novels(nlp: Language, novels: Mapping[str, str], rng: Random) -> Iterator[SpeakerGold]:
    for name, novel in sorted(novels.items()):
        text = "\n\n".join(cleaning.novel(novel))[:_LONGEST_NOVEL]
        if name.partition("_")[0] in _FOR_TUNING:
            continue
        if len(_END_OF_A_QUOTE.findall(text)) >= _FEWEST_TURNS:
            passage = read_passage(nlp, text)
            yield from with_tags_hidden(nlp, passage, _NOVEL_DRAWS, rng) if passage else ()


def from_news(nlp: Language, assets: Path, rng: Random) -> Iterator[SpeakerGold]:
    for _, page in sorted(read_files("yanaiela/TNE", assets).items()):
        text = "\n\n".join(cleaning.news(page.decode()))
        if _END_OF_A_QUOTE.search(text) and (passage := read_passage(nlp, text)):
            yield from with_tags_hidden(nlp, passage, _NEWS_DRAWS, rng, is_news=True)


def from_excerpts(nlp: Language, assets: Path, novels: Mapping[str, str]) -> Iterator[SpeakerGold]:
    for excerpt in speakers_litbank.read_excerpts(assets, novels):
        if passage := read_passage(nlp, excerpt.marked.text):
            yield SpeakerGold(passage.clues, speakers_litbank.speakers_by_turn(passage, excerpt))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assets", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--pipeline", default="spacy_structpred")
    args = parser.parse_args()
    nlp, rng = spacy.load(args.pipeline, exclude=["ner"]), Random(0)
    novels = read_novels(args.assets)
    novels = {name: novels[name] for name in novels if name.partition("_")[0] not in _FOR_SCORING}

    settings = SpeakerSettings()
    model = Attributor.blank(settings)
    # Each is encoded as it comes, so that the parses of all the novels are never in memory at once.
    texts = [model.encode(gold, settings) for gold in from_novels(nlp, novels, rng)]
    texts += [model.encode(gold, settings) for gold in from_news(nlp, args.assets, rng)]
    excerpts = from_excerpts(nlp, args.assets, novels)
    texts += [model.encode(gold, settings) for gold in excerpts] * _EXCERPT_REPEATS
    for epoch in range(_EPOCHS):
        model.learn(texts, settings, Trainer(settings, seed=epoch))
    args.output.write_bytes(model.to_bytes())


if __name__ == "__main__":
    main()
