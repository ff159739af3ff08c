"""What pickles refer to, now and in the releases that named modules."""

import copy
import pickle
import pickletools

import pytest
import spacy

from spacy_structpred import Perceptron, Task, unpickle
from spacy_structpred.pipeline.tagger import PerceptronTagger
from spacy_structpred.pipeline.tokenizer import TreebankTokenizer
from spacy_structpred.storage.pickles import HOMES
from spacy_structpred.tasks.tokens.model import SETTINGS, TokenModel
from tests.support.helpers import annotation, start_python

TEXT = "Nora left. She waved."
# All that the pickled pipelines, Docs, values and perceptrons of two releases refer to. If one of
# these modules moves, it needs a row in the former homes of `storage/pickles.py`.
RELEASED = """
    coref.settings CorefSettings
    custom.perceptron Perceptron
    parsing.settings ParserSettings SegparserSettings
    pipeline.coref_scorer score_clusters
    pipeline.noun_chunks NounChunks
    pipeline.parser_extensions ScoredTree
    pipeline.scorers score_parses score_tags
    tagging.settings TaggerSettings

    context.model ContextModel
    doc.extensions.noun_chunks NounChunks
    doc.extensions.parsing ScoredTree
    doc.extensions.resolved_text Replacement
    pipeline.coref LatentCoref
    pipeline.lemmatizer PerceptronLemmatizer
    pipeline.parser DocSegparser SwapParser
    pipeline.punctuator PerceptronPunctuator
    pipeline.recognizer PerceptronRecognizer
    pipeline.tagger PerceptronTagger
    scoring.coref_scorer score_resolver
    scoring.entity_scorer score_entities
    scoring.lemma_scorer score_lemmas
    scoring.punctuation_scorer score_punctuation
    scoring.scorers score_parser score_tagger
    settings Settings
    tasks.coref.model Resolver
    tasks.custom.perceptron Perceptron
    tasks.entities.model Recognizer
    tasks.lemmas.model Lemmatizer
    tasks.parsing.model Parser
    tasks.punctuation.model Punctuator
    tasks.settings.coref CorefSettings
    tasks.settings.entities RecognizerSettings
    tasks.settings.lemmas LemmatizerSettings
    tasks.settings.parsing ParserSettings SegparserSettings
    tasks.settings.punctuation PunctuatorSettings
    tasks.settings.tagging TaggerSettings
    tasks.tagging.model Tagger
"""


class OwnTagger(PerceptronTagger):
    pass


class OwnTask(Task):
    start = is_final = permissible = apply = oracle = features = None


def score_tags(examples, **_):
    """It has the name of one of ours."""
    return {"own": 1.0}


def modules_named_by(value):
    arguments = (argument for _, argument, _ in pickletools.genops(pickle.dumps(value)))
    return {a for a in arguments if isinstance(a, str) and a.startswith("spacy_structpred")}


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.load("spacy_structpred", config={"components": {"doc_segparser": {"n_best": 2}}})
    nlp.add_pipe("swap_parser", config={"n_best": 2}, after="doc_segparser")
    nlp.add_pipe("perceptron_disfluency")
    nlp.add_pipe("perceptron_punctuator")
    return nlp


def test_a_pipeline_names_no_module(nlp):
    assert modules_named_by(nlp) == {"spacy_structpred"}


def test_a_doc_and_its_values_name_no_module(nlp):
    doc = nlp(TEXT)
    values = [doc._.coref_replacements[0], next(doc.sents)._.n_best_trees[0]]
    assert modules_named_by([doc, doc.tensor, values]) == {"spacy_structpred"}
    for value, loaded in zip(values, pickle.loads(pickle.dumps(values))):
        assert (type(loaded), loaded) == (type(value), value)


def test_a_tokenizer_and_a_perceptron_name_no_module(blank):
    tokenizer = TreebankTokenizer(blank.vocab, blank.tokenizer)
    tokenizer.model = TokenModel.blank(SETTINGS)
    assert modules_named_by([tokenizer, Perceptron(OwnTask())]) == {"spacy_structpred"}


def test_a_users_subclass_and_scorer_stay_theirs(nlp):
    settings = nlp.get_pipe("perceptron_tagger").settings
    loaded = pickle.loads(pickle.dumps(OwnTagger(nlp.vocab, "own", settings, scorer=score_tags)))
    assert (type(loaded), loaded.scorer, loaded.settings) == (OwnTagger, score_tags, settings)


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_a_component_can_be_copied(nlp, duplicate):
    tagger = nlp.get_pipe("perceptron_tagger")
    twin = duplicate(tagger)
    assert annotation(twin(nlp.make_doc(TEXT))) == annotation(tagger(nlp.make_doc(TEXT)))
    assert twin.score([]) == tagger.score([])


def test_each_name_is_in_its_home():
    for module, names in HOMES.items():
        assert {unpickle(name).__module__ for name in names} == {module}


def test_a_name_of_a_later_release_is_refused():
    with pytest.raises(ValueError, match="needs Stemmer, so upgrade"):
        unpickle("Stemmer")


def test_all_that_released_pickles_name_is_found_without_an_import_or_a_hook():
    code = """if True:
        import pickle, sys
        for line in filter(str.strip, sys.argv[1].splitlines()):
            module, *names = line.split()
            for name in names:
                found = pickle.loads(f"cspacy_structpred.{module}\\n{name}\\n.".encode())
                assert found is sys.modules["spacy_structpred"].unpickle(name)
        print([hook for hook in sys.meta_path if hook.__module__.startswith("spacy_structpred")])
    """
    output, errors = start_python("-c", code, RELEASED).communicate()
    assert output == "[]\n", errors
