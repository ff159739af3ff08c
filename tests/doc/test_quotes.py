"""Finding direct speech, and keeping it on a Doc."""

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin

from spacy_structpred import join_docs
from spacy_structpred.doc.arrays.quotes import find_quotes
from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.doc.clusters import get_clusters
from spacy_structpred.doc.extensions.coref import register_coref_extensions
from spacy_structpred.doc.keys import QUOTES, SPEAKERS
from spacy_structpred.doc.offset_rows import QUOTE_HEARERS, QUOTE_SPEAKERS
from spacy_structpred.doc.span_groups import set_spans

NLP = spacy.blank("en")
MARKS = ['""', "“”", "''", "‘’", "«»", "»«", "„“", "””"]


def spans_of(doc):
    words = DocWords(doc)
    return [doc[words.positions[s] : words.positions[e - 1] + 1] for s, e in find_quotes(words)]


def quotes_in(text):
    return [span.text for span in spans_of(NLP(text))]


@pytest.mark.parametrize("marks", MARKS)
@pytest.mark.parametrize(
    "marked",
    [
        "|<I can't stay,>| said Ida. |<It's late.>|",
        "Ida said: |<The boys' boat is gone!>| Nobody moved.",
        "|<Who took it?>|\n\n|<Not I.>|",
        "|<We waited for the\nferry all night,>| said\nIda.",
        "|<We waited for the\r\nferry.>|\r\n\r\n|<Why?>|",
        "|<First we rowed.\n\n<Then we swam.\n\n<Then we walked.>|\n\nBo yawned.",
        "He said |<I am cold>| and left.",
        "|<Hello>| said Bo.",
        "She read <The Old Oak and the Axe> and called it <quaint>.",
    ],
)
def test_quotes_are_found_in_any_marks(marked, marks):
    parts = marked.translate(str.maketrans("<>", marks)).split("|")
    assert quotes_in("".join(parts)) == parts[1::2]


@pytest.mark.parametrize(
    "text",
    [
        "",
        " \n",
        '"',
        '""',
        "It's James' turn, and the girls' too.",
        "Rock 'n' roll ruled the '50s, didn't it?",
        "'Tis late, and they're goin' home.",
        'A 6" nail, a 12" rule and a 3" hinge.',
    ],
)
def test_other_marks_are_no_quotes(text):
    assert quotes_in(text) == []


def test_only_the_outermost_quote_counts():
    quote = "“She said, ‘Wait for me,’ and ran.”"
    assert quotes_in(f"{quote} Bo nodded.") == [quote]


def test_tokenized_text_has_the_same_quotes():
    text = '" Is it far ? " asked Bo . " No , " she said , " not very . "'
    assert quotes_in(text) == ['" Is it far ? "', '" No , "', '" not very . "']


def test_a_quote_ends_with_its_speakers_turn():
    doc = NLP('I said "wait for us. Fine, we did." Good.')
    assert len(spans_of(doc)) == 1
    set_spans(doc, SPEAKERS, [doc[:7], doc[7:]])
    assert spans_of(doc) == []


def test_a_stray_mark_gives_up_in_a_text_without_paragraphs():
    assert quotes_in("“Well, " + "it rained all day. " * 300 + "Enough.”") == []


@given(
    marks=st.sampled_from(MARKS[:4]),
    side=st.integers(0, 1),
    place=st.integers(0, 4),
    n_after=st.integers(1, 4),
)
def test_a_stray_mark_harms_no_other_paragraph(marks, side, place, n_after):
    words = ["The", "ferry", "was", "late", "again."]
    words[place] = words[place] + marks[1] if side else marks[0] + words[place]
    quote = f"{marks[0]}Shall we walk?{marks[1]}"
    paragraphs = [quote, " ".join(words), "It rained.", *[f"{quote} said Bo."] * n_after]
    assert quotes_in("\n\n".join(paragraphs)) == [quote] * (n_after + 1)


@given(st.lists(st.sampled_from([*"\"“”'‘’«» ,.?", "Bo", "said", "6", "'s", "--", "\n", "\n\n"])))
def test_any_marks_give_quotes_in_order(pieces):
    doc = NLP("".join(pieces) + "\n\nIt rained.\n\nNobody came.")
    words = DocWords(doc)
    rows = find_quotes(words)
    edges = [0, *rows.ravel().tolist(), len(words) - 6]
    assert (rows.dtype, rows.shape[1]) == ("int32", 2)
    assert edges == sorted(edges)
    assert (rows[:, 0] < rows[:, 1]).all()


def story():
    register_coref_extensions()
    doc = NLP('Old Ida sat down. "I am cold," she said. "So am I," said Bo.')
    quotes, speakers = spans_of(doc), [doc[11:12], doc[21:22]]
    set_spans(doc, QUOTES, quotes)
    rows = [[q.start_char, q.end_char, s.start_char, s.end_char] for q, s in zip(quotes, speakers)]
    QUOTE_SPEAKERS.set(doc, rows)
    QUOTE_HEARERS.set(doc, [[*rows[1][:2], *rows[0][2:]]])
    return doc


def speech_of(doc):
    return [(quote.text, quote._.quote_speaker.text) for quote in doc.spans[QUOTES]]


SPEECH = [('"I am cold,"', "she"), ('"So am I,"', "Bo")]


def merged(doc, start, end):
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[start:end])
    return doc


def split(doc):
    with doc.retokenize() as retokenizer:
        retokenizer.split(doc[0], ["O", "ld"], heads=[(doc[0], 1), doc[1]])
    return doc


def through_docbin(doc):
    stored = DocBin(docs=[doc], store_user_data=True).to_bytes()
    return next(DocBin(store_user_data=True).from_bytes(stored).get_docs(NLP.vocab))


@pytest.mark.parametrize(
    "edit",
    [
        lambda doc: merged(doc, 0, 2),
        lambda doc: merged(doc, 6, 9),
        lambda doc: merged(join_docs([NLP("It was late."), doc]), 0, 2),
        lambda doc: through_docbin(merged(doc, 0, 4)),
        lambda doc: Doc(NLP.vocab).from_bytes(doc.to_bytes()),
        split,
        Doc.copy,
    ],
)
def test_quotes_and_their_parties_outlast_edits(edit):
    doc = edit(story())
    assert speech_of(doc) == SPEECH
    assert [str(quote._.quote_hearer) for quote in doc.spans[QUOTES]] == ["None", "she"]


def test_a_party_that_is_mentioned_once_is_its_own_main_mention():
    doc = story()
    quote = doc.spans[QUOTES][1]
    assert quote._.quote_speaker._.coref_main == doc[21:22]
    assert quote._.quote_hearer._.coref_main == doc[11:12]
    assert doc[:2]._.coref_main is None


def test_joined_docs_keep_the_quotes_of_all():
    assert speech_of(join_docs([story(), NLP("Later."), story()])) == SPEECH * 2


def test_a_quote_keeps_its_speaker_when_its_marks_are_merged_with_other_words():
    doc = merged(merged(story(), 19, 21), 4, 6)
    assert speech_of(doc) == [('I am cold,"', "she"), ('"So am I," said', "Bo")]


def test_only_a_quote_has_a_speaker():
    doc = story()
    others = [doc[:2], doc[6:11], doc[5:10], doc[5:12], doc[5:5], doc[:]]
    assert [span._.quote_speaker for span in others] == [None] * len(others)


def test_quotes_are_no_cluster():
    doc = story()
    assert get_clusters(doc) == []
    assert doc.spans[QUOTES][0]._.coref_cluster == []
