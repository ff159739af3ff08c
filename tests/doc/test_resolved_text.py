import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_structpred.doc.clusters import set_clusters
from spacy_structpred.doc.extensions.noun_chunks import NounChunks
from spacy_structpred.doc.extensions.resolved_text import replacements_in, resolved_text
from spacy_structpred.doc.keys import MULTIWORDS
from spacy_structpred.doc.offset_rows import DOUBTFUL
from spacy_structpred.doc.referents.entities import entities_in
from tests.support.marked import marked_doc, with_quotes


@pytest.fixture(scope="module")
def parser():
    return spacy.load("spacy_structpred", exclude=["latent_coref"])


def last_sentence(nlp, marked):
    return list(marked_doc(nlp, marked).sents)[-1]._.coref_resolved


@pytest.mark.parametrize(
    ("text", "clusters", "expected"),
    [
        (
            "Nora lost her scarf, so I helped her.",
            [[0, 2, 8]],
            "Nora lost Nora's scarf, so I helped Nora.",
        ),
        (
            "Omar says he's proud of himself. I like my job.",
            [[0, 2, 6], [8, 10]],
            "Omar says Omar is proud of himself. I like my job.",
        ),
        ("I am Ida, and you know me.", [[0, 2, 7]], "I am Ida, and you know me."),
        ("She knows her way.", [[0, 2]], "She knows her way."),
        (
            "The kids say they're late for their bus.",
            [[(0, 2), 3, 7]],
            "The kids say the kids are late for the kids' bus.",
        ),
        ("I saw the cat. It hid.", [[(2, 4), 5]], "I saw the cat. The cat hid."),
        (
            "Ida met her son. He waved.",
            [[0, 2], [(2, 4), 5]],
            "Ida met Ida's son. Ida's son waved.",
        ),
        ("Ida's bag is hers.", [[(0, 2), 4]], "Ida's bag is Ida's."),
        ("a man in his car", [[(0, 5), 3]], "a man in his car"),
        ("He won.  Omar  did. ", [[0, 4]], "Omar won.  Omar  did. "),
    ],
)
def test_supplied_clusters(blank, text, clusters, expected):
    doc = blank(text)
    set_clusters(doc, [[m if isinstance(m, tuple) else (m, m + 1) for m in c] for c in clusters])
    assert resolved_text(doc) == expected


def test_an_apposition_is_not_repeated(blank):
    words, heads = "Ida , a cook , says she sings".split(), [5, 3, 3, 0, 0, 5, 7, 5]
    deps = "nsubj punct det appos punct ROOT nsubj ccomp".split()
    doc = Doc(blank.vocab, words, heads=heads, deps=deps)
    set_clusters(doc, [[(0, 4), (6, 7)]])
    assert resolved_text(doc) == "Ida , a cook , says Ida sings "


def test_other_languages_keep_what_would_need_inflecting():
    morphs = ["Case=Nom", "Case=Nom|Person=3", "Case=Dat|Person=3", "Person=3|Poss=Yes"]
    tags = ["PROPN", "PRON", "PRON", "DET"]
    doc = Doc(spacy.blank("de").vocab, ["Ulf", "er", "ihm", "sein"], pos=tags, morphs=morphs)
    set_clusters(doc, [[(i, i + 1) for i in range(4)]])
    assert resolved_text(doc) == "Ulf Ulf ihm sein "


@pytest.mark.parametrize(
    ("mention", "name"),
    [
        ("Vera Lund (born 2 May 1951)", "Vera Lund"),
        ("Vera van der Lund, a nurse from Leeds who sings,", "Vera van der Lund"),
        ("The firm's founder, Vera Lund,", "Vera Lund"),
        ("Prime Minister Vera Lund", "Vera Lund"),
        ("Mrs. John Lund", "Mrs. John Lund"),
        ("Vera\nLund", "Vera Lund"),
        ("The woman who sold us the car", "The woman"),
        ("A tall nurse", "The tall nurse"),
        ("An American", "The American"),
        ("No woman", "She"),
        ("Every girl", "She"),
    ],
)
def test_what_stands_for_a_mention(parser, mention, name):
    assert last_sentence(parser, f"<{mention}> called today. <She> smiled.") == f"{name} smiled."


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("<She>'d sent it.", "Vera had sent it."),
        ("<She>’d never go.", "Vera would never go."),
        ("<She>'d better run.", "Vera had better run."),
        ("<She>'d've gone.", "Vera would have gone."),
        ("<She>'s been ill.", "Vera has been ill."),
        ("<She>’s written a book.", "Vera has written a book."),
        ("<She>'s loved by all.", "Vera is loved by all."),
        ("<She>'s a cook.", "Vera is a cook."),
        ("<She>'ll come.", "Vera will come."),
        ("<They> sent a letter.", "Vera sent a letter."),
        ("Did <they> call?", "Did Vera call?"),
        ("I like <them> and <their> shop.", "I like Vera and Vera's shop."),
    ],
)
def test_the_grammar_around_a_name(parser, sentence, expected):
    assert last_sentence(parser, f"I wrote to <Vera> today. {sentence}") == expected


@pytest.mark.parametrize(
    "marked",
    [
        "<Lundco> called. <They> are slow. <They>'ve replied. <They> say so. <They> were rude.",
        "<Lundco> wrote. <They> called and are coming. Are <they> open?",
        "<The letters> came today. <It> was late.",
        "<Ida and Omar> came. Both of <them> sat. I saw <them> all.",
        "<The soup> is cold, isn't <it>?",
        "<Her> name is <Ida>. <She> is <Ida>. They call <her> <Ida>.",
        "<Mrs. Lund> came. <He> sat.",
        "<Everyone> lost <their> hat.",
        "<<His>2 wife> met <<her> husband>2. <She> left.",
        "<A woman in a red coat> came. <Her> hat fell.",
        "<The queen> came. <Her> Majesty sat.",
        "<A pupil> may go if <he> or she asks.",
        "In <her> letter, <Vera Lund> asked for help.",
        "<Vera> came. When <she> woke, <the nurse> was alone.",
        "<Vera> came, and before <she> left, <Vera> paid.",
        "<Her> friends say that they like <Vera>.",
        "<The office> is big. We asked <IT> for help.",
        "<The office> is big. Call QA, PR, <IT>, HR or R&D.",
        "<The office> is big. <IT> is on the second floor.",
        "<Tom> left. Funding for <HE> fell, and <HIS> is a database.",
        "<Ida Lund> came. We met <Ida, who lost <her> keys>.",
    ],
)
def test_where_the_pronoun_stays(parser, marked):
    doc = marked_doc(parser, marked)
    assert (doc._.coref_resolved, doc._.coref_replacements) == (doc.text, [])


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("<Two men> came. One of <them> spoke.", "One of the two men spoke."),
        ("<<Omar>2 and <his>2 wife> came. <They> sat.", "Omar and his wife sat."),
        ("<French soldiers> came. We saw <them>.", "We saw French soldiers."),
        ("<Dogs> bark. We fear <them>.", "We fear dogs."),
        ("<World War I> ended. We study <it>.", "We study World War I."),
        ("<The IT office> moved. We miss <it>.", "We miss the IT office."),
        ("<Vera> came. <She> is <the new cook>.", "Vera is the new cook."),
        ("<Vera> lost <her> key, so we helped <Vera>.", "Vera lost Vera's key, so we helped Vera."),
        ("In <<her> letter>2, <Vera> begs. We read <it>2.", "We read Vera's letter."),
        ("<eBay> grew fast. <It> hired us.", "eBay hired us."),
        ("<Lundco, Inc.> grew fast. <It> hired us.", "Lundco, Inc. hired us."),
        ("<The Bank of Spain> met. We heard <its> plan.", "We heard the Bank of Spain's plan."),
    ],
)
def test_articles_and_capitals(parser, marked, expected):
    assert last_sentence(parser, marked) == expected


def test_pronouns_in_a_text_of_capitals_are_pronouns(blank):
    doc = marked_doc(blank, "[Door opens] <OMAR> CAME HOME LATE. WE SAW <HIM> THERE.")
    assert doc._.coref_resolved.endswith("WE SAW OMAR THERE.")


def test_sounds_do_not_make_an_acronym_of_a_pronoun(blank):
    doc = marked_doc(blank, "<OMAR> LEFT. [a door slams] <HE> RAN. [wind blows]")
    assert "OMAR RAN." in doc._.coref_resolved


def test_an_acronym_says_nothing_of_its_cluster(parser):
    doc = marked_doc(parser, "<The college> grew. Money for <HE> is short, and <HE> needs it.")
    assert [entity.gender for entity in entities_in(doc)] == [""]


def test_my_wife_is_so_only_for_one_speaker(blank):
    doc = marked_doc(blank, "“<My wife> is ill, so <she> rests,” said Omar. <She> slept.")
    expected = "“My wife is ill, so my wife rests,” said Omar. She slept."
    assert with_quotes(doc, "Omar")._.coref_resolved == expected


def test_an_unresolved_pronoun_is_not_carried_far(blank):
    doc = marked_doc(blank, f"<Her son> came. <He> sat. {'It rained. ' * 50}<He> left.")
    assert [each.text for each in doc._.coref_replacements] == ["Her son"]


def test_a_doubtful_pronoun_stays(blank):
    doc = marked_doc(blank, "<Ida> came. <She> sat. <She>'ll go.")
    DOUBTFUL.set(doc, [[19, 22]])
    assert doc._.coref_resolved == "Ida came. Ida sat. She'll go."


def test_the_resolved_text_of_a_span_follows_edits(blank):
    doc = marked_doc(blank, "<Ida> met <Omar>2. <She> sat. <He> left.")
    assert doc[4:7]._.coref_resolved == "Ida sat."
    doc.spans["coref_clusters_1"] = [doc[2:3], doc[4:5]]
    assert doc[4:7]._.coref_resolved == "Omar sat."


WORDS = "Ida|Mr.|Lund|she|her|it|they|them|his|'d|'s|'re|,|(|\"|and|of|a|cat|sat|.|\n|-".split("|")


@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=20), st.booleans(), st.data())
def test_replacements_and_spans_agree_with_the_whole(parser, words, is_parsed, data):
    doc = Doc(parser.vocab, words)
    doc = parser(doc) if is_parsed else doc
    starts, sizes = st.integers(0, len(doc) - 1), st.sampled_from([0, 1, 1, 1, 2, 5])
    extents = st.tuples(starts, sizes).map(lambda e: (e[0], min(sum(e), len(doc))))
    set_clusters(doc, data.draw(st.lists(st.lists(extents, min_size=2, max_size=10), max_size=3)))
    resolved = restored = resolved_text(doc)
    for start, end, new_start, new_end, text in reversed(replacements_in(doc)):
        assert resolved[new_start:new_end] == text
        restored = restored[:new_start] + doc.text[start:end] + restored[new_end:]
    assert restored == doc.text
    assert resolved_text(doc[:]) == resolved.removesuffix(" ")
    assert all(entity.mentions for entity in entities_in(doc))


def test_no_phrase_starts_inside_a_contraction():
    nlp = spacy.blank("fr")
    NounChunks.install(nlp.vocab)
    doc = Doc(
        nlp.vocab,
        words=["Parle", "a", "u", "facteur", ",", "il", "attend"],
        spaces=[True, False, True, False, True, True, False],
        pos=["VERB", "ADP", "DET", "NOUN", "PUNCT", "PRON", "VERB"],
        morphs=[*[""] * 5, "Person=3", ""],
        heads=[0, 3, 3, 0, 6, 6, 0],
        deps=["ROOT", "case", "det", "obl", "punct", "nsubj", "parataxis"],
    )
    doc.spans[MULTIWORDS] = [doc[1:3]]
    set_clusters(doc, [[(2, 4), (5, 6)]])
    assert resolved_text(doc) == doc.text
    assert [chunk.text for chunk in doc.noun_chunks] == ["facteur", "il"]
