"""CoNLL-U stays valid, and keeps what it can, when its sentences or clusters change."""

import gzip
import re
from contextlib import nullcontext

import numpy as np
import pytest
from spacy.attrs import SENT_START

from spacy_structpred.doc.clusters import set_clusters
from spacy_structpred.formats import read_docs, write_docs
from tests.support.conllu import assert_valid, conllu, written
from tests.support.helpers import clusters_of, structpred

ENTITIES = conllu("""
    # newdoc id = walk
    # global.Entity = eid-etype-head-other
    # sent_id = walk-1
    # text = Ida called Ken
    1 Ida PROPN 2 nsubj Entity=(e1-person-1)
    2 called VERB 0 root
    3 Ken PROPN 2 obj Entity=(e2-person-1)

    # sent_id = walk-2
    # text = They left
    1 They PRON 2 nsubj Entity=(e3-person-1)|SplitAnte=e1<e3,e2<e3
    2 left VERB 0 root Gloss=went
""")


@pytest.fixture
def read(blank, tmp_path):
    def read(text):
        (tmp_path / "a.conllu").write_text(text, "utf-8")
        return list(read_docs(tmp_path / "a.conllu", blank))

    return read


def resegmented(text):
    options = ["--input-format", "conllu", "--format", "conllu", "--resegment"]
    return structpred("annotate", *options, stdin=text).stdout


def flat_sentence(text, *comments):
    """With an enhanced graph."""
    rows = (
        f"{i}\t{word}\t_\tX\t_\t_\t" + ("0\troot\t0:root" if i == 1 else "1\tdep\t1:dep") + "\t_"
        for i, word in enumerate(text.split(), start=1)
    )
    return "\n".join([*comments, f"# sent_id = {len(text)}", f"# text = {text}", *rows]) + "\n\n"


def test_links_between_entities_go_with_the_entities(read):
    (doc,) = read(ENTITIES)
    assert written([doc]) == ENTITIES
    set_clusters(doc, [[(0, 1), (3, 4)]])
    text = written([doc])
    assert ("SplitAnte" in text, "Gloss=went" in text) == (False, True)
    assert_valid(text, "--coref")


def test_entity_ids_differ_between_documents(read):
    (first,), (second,), (third,) = (read(ENTITIES.replace("walk", name)) for name in "abc")
    set_clusters(second, [[(0, 1), (3, 4)]])
    text = written([first, second, third])
    assert_valid(text, "--coref")
    assert text.count("SplitAnte") == 2
    assert list(map(clusters_of, read(text))) == list(map(clusters_of, (first, second, third)))


def test_merged_words_leave_the_other_lines_alone(read):
    (doc,) = read(ENTITIES)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[1:3])
    text = written([doc])
    assert ("# sent_id = walk-2" in text, "Gloss=went" in text) == (True, True)
    assert list(map(clusters_of, read(text))) == [[["Ida"], ["They"]]]
    assert_valid(text, "--coref")


def test_all_sentences_have_enhanced_arcs_or_none():
    text = flat_sentence("Ken slept .") + flat_sentence("The lamp broke . Nobody came .")
    output = resegmented(text)
    assert output.count("# text") == 3
    assert_valid(output)
    plain = resegmented(re.sub(r"\t\d:\w+\t", "\t_\t", text))
    assert {line.split("\t")[8] for line in plain.splitlines() if "\t" in line} == {"_"}


def test_sentences_that_are_joined_keep_all_their_comments():
    first = flat_sentence("The old", "# newpar", "# remark = one", "# remark = two", "# checked")
    second = flat_sentence("lamp broke .", "# newpar id = p2", "# remark = one", "# gloss = x")
    output = resegmented(first + second)
    assert output.count("# text") == 1
    assert re.findall(r"# remark = (\w+)", output) == ["one", "two", "one"]
    assert all(comment in output for comment in ("# checked", "# gloss = x", "newpar id = p2"))
    assert_valid(output)


def test_no_paragraph_starts_inside_a_word(read):
    text = "# sent_id = 1\n# text = Go!\n1 Go X 0 root SpaceAfter=No\n2 ! X 1 punct\n\n"
    (doc,) = read(conllu(text + "# newpar\n# sent_id = 2\n# text = Now\n1 Now X 0 root"))
    doc[1].head, doc[1].dep_ = doc[2], "punct"
    doc.from_array([SENT_START], np.array([1, 1, 0], dtype=np.uint64))
    output = written([doc])
    assert "# merged_newpar\n# sent_id = d1-s2\n# text = ! Now" in output
    assert_valid(output)


ELLIPSIS = (
    "# sent_id = e\n# text = Ken ate Ida too\n"
    "1\tKen\t_\tX\t_\t_\t2\tnsubj\t2:nsubj\t_\n"
    "2\tate\t_\tX\t_\t_\t0\troot\t0:root\t_\n"
    "3\tIda\t_\tX\t_\t_\t2\tconj\t3.1:nsubj\t_\n"
    "3.1\tate\t_\tX\t_\t_\t_\t_\t2:conj\t_\n"
    "4\ttoo\t_\tX\t_\t_\t3\torphan\t3.1:advmod\t_\n\n"
)


@pytest.mark.parametrize("output", ["out.conllu", "out.conllu.gz", None])
@pytest.mark.parametrize("order", [1, -1])
def test_inputs_with_and_without_graphs_make_a_valid_whole(
    read, segparser, tmp_path, order, output
):
    docs = [*read(ENTITIES), segparser("Tea is ready."), *read(ELLIPSIS)][::order]
    is_too_late = order == 1 and output == "out.conllu.gz"
    with pytest.warns(match="enhanced graphs") if is_too_late else nullcontext():
        write_docs(docs, tmp_path / (output or "unused.conllu"))
    if output:
        with (gzip.open if output.endswith(".gz") else open)(tmp_path / output, "rb") as file:
            text = file.read().decode()
    else:
        text = written(docs)
    assert_valid(text)
    assert text.count("# text") == 4
    assert ("Deps=3.1:nsubj" if is_too_late else ELLIPSIS) in text


def test_coreference_with_empty_nodes_that_are_set_aside_is_not_lost(read, tmp_path):
    text = ELLIPSIS.replace("2:conj\t_", "2:conj\tEntity=(e7-event-1")
    text = text.replace("3.1:advmod\t_", "3.1:advmod\tEntity=e7)")
    text = text.replace("2:nsubj\t_", "2:nsubj\tEntity=(e8-person-1)")
    with pytest.warns(match="enhanced graphs"):
        write_docs([*read(ENTITIES), *read(text)], tmp_path / "out.conllu.gz")
    output = gzip.decompress((tmp_path / "out.conllu.gz").read_bytes()).decode()
    assert all(value in output for value in ("=(e7-event-1", "=e7)", "=(e8-person-1)"))


def test_a_changed_sentence_keeps_its_empty_nodes_and_enhanced_arcs(read):
    (doc,) = read(ELLIPSIS)
    doc[2].head, doc[2].dep_ = doc[2], "ROOT"
    doc.from_array([SENT_START], np.array([1, 0, 1, 0], dtype=np.uint64))
    output = written([doc])
    graph = [(row[0], row[8]) for row in map(str.split, output.splitlines()) if len(row) == 10]
    assert graph == [
        *(("1", "2:nsubj"), ("2", "0:root")),
        *(("1", "0:root|1.1:nsubj"), ("1.1", "1:dep"), ("2", "1:orphan|1.1:advmod")),
    ]
    assert_valid(output)


def test_the_head_of_a_mention_counts_empty_nodes(read):
    (doc,) = read(ELLIPSIS.replace("2\tconj", "4\tconj").replace("3\torphan", "2\torphan"))
    set_clusters(doc, [[(0, 1), (2, 4)]])
    assert "Entity=(e1--3\n" in written([doc])
