"""The whole way from a teacher and raw text to a pipeline, at a tiny size."""

import json
import os
import shutil
import sys
from random import Random

import pytest
import spacy
from spacy.language import Language
from spacy.matcher import DependencyMatcher

pytest.importorskip("torch")

from spacy_structpred.training.distilling import perceptrons, teacher
from spacy_structpred.training.teaching import batches, course, schooling, stages, student
from tests.support import toy
from tests.support.helpers import annotation, contents, structpred

EDITED = "Nora bought a kettle. She likes it."
BARE = "nora bought a kettle she likes it"
PEOPLE = [name for names in toy.ENGLISH["people"].values() for name in names]
PRIVATE_WORD = "Zyxwood"


def toy_text(lang="en", language=toy.ENGLISH):
    docs = toy.make_docs(spacy.blank(lang).vocab, 950, seed=3, language=language)
    sentences = ((f"{s.text[0].upper()}{s.text[1:]}." for s in doc.sents) for doc in docs)
    return "\n\n".join(map(" ".join, sentences))


@pytest.fixture(scope="module")
def text(tmp_path_factory):
    path = tmp_path_factory.mktemp("text") / "text.txt"
    path.write_text(toy_text().replace("Tariq", PRIVATE_WORD))
    return path


@pytest.fixture(scope="module")
def distill(text):
    def distill(teacher, output, *options, text=text, status=0):
        options = "--width", 32, "--passes", 2, "--processes", 1, *options
        return structpred("distill", teacher, text, "-o", output, *options, status=status)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(schooling, "N_LAYERS", 1)
        patch.setattr(student, "MATRIX_RATE", 1e-2)
        patch.setattr(batches, "WORDS_IN_BATCH", 768)
        yield distill


def saved(nlp, folder):
    nlp.to_disk(folder / "teacher")
    return folder / "teacher"


@pytest.fixture(scope="module")
def own_teacher(tmp_path_factory):
    """With names, a rule of its tokenizer and a licence of its own."""
    nlp = spacy.load("spacy_structpred")
    nlp.rename_pipe("perceptron_tagger", "classes")
    nlp.rename_pipe("doc_segparser", "trees")
    nlp.add_pipe("perceptron_tagger", "features", after="classes")
    nlp.add_pipe("merge_entities")
    nlp.tokenizer.add_special_case("teapot", [{"ORTH": "tea"}, {"ORTH": "pot"}])
    nlp.meta.update(name="firm", version="2.1", license="Ours alone")
    return saved(nlp, tmp_path_factory.mktemp("own"))


@pytest.fixture(scope="module")
def distilled(distill, own_teacher, tmp_path_factory):
    output = tmp_path_factory.mktemp("distilled") / "student"
    return output, distill(own_teacher, output).stdout


def test_it_gives_what_the_teacher_gives(distilled, own_teacher):
    ours, theirs = spacy.load(distilled[0]), spacy.load(own_teacher)
    assert ours.pipe_names == ["classes", "features", "perceptron_lemmatizer", "trees", "ner"]
    doc, expected = ours(EDITED), theirs(EDITED)
    assert annotation(doc)[0] == annotation(expected)[0]
    assert [word.lemma_ for word in doc] == [word.lemma_ for word in expected]
    assert [(each.text, each.label_) for each in doc.ents] == [("Nora", "PERSON")]
    assert [word.text for word in ours("teapot")] == ["tea", "pot"]


def test_it_reports_and_keeps_how_it_compares(distilled):
    folder, printed = distilled
    meta = json.loads((folder / "meta.json").read_text())
    report = meta["distillation"]
    assert meta["license"] == report["teacher"]["license"] == "Ours alone"
    assert report["teacher"]["name"] == "en_firm 2.1"
    assert report["not_carried_over"] == ["latent_coref", "merge_entities"]
    assert "Not carried over: latent_coref, merge_entities\n" in printed
    assert min(report["agreement"][key] for key in ("tag_acc", "dep_las", "ents_f")) > 0.9
    assert f"LAS {100 * report['agreement']['dep_las']:.1f}" in printed
    assert all(f"{speed:,}" in printed for speed in report["words_per_second"].values())


def test_it_keeps_no_path_and_no_word_of_the_text(distilled):
    folder, _ = distilled
    for name, data in contents(folder).items():
        assert PRIVATE_WORD.encode() not in data and str(folder.parent).encode() not in data, name


def test_it_finds_and_punctuates_the_sentences_of_bare_text(distilled):
    nlp = spacy.load(distilled[0])
    assert [len(sentence) for sentence in nlp(BARE).sents] == [4, 3]
    added = nlp.add_pipe("perceptron_punctuator")
    assert added.task_model is nlp.get_pipe("punctuator").task_model
    assert nlp(BARE)._.readable == EDITED


@pytest.mark.parametrize("alone", ["features", "perceptron_lemmatizer", "trees", "ner"])
def test_each_component_works_alone(distilled, alone):
    attribute = {"features": "MORPH", "trees": "HEAD", "ner": "ENT_TYPE"}.get(alone, "LEMMA")
    whole, part = spacy.load(distilled[0]), spacy.load(distilled[0], enable=alone)
    assert part(EDITED).to_array(attribute).tolist() == whole(EDITED).to_array(attribute).tolist()


def test_processes_give_the_same_labels(distilled, own_teacher, tmp_path):
    work = distilled[0].with_suffix(".work")
    shards = teacher.Shards(work / "passages.jsonl", 10)
    teacher.ask_teacher(str(own_teacher), shards, tmp_path, n_processes=2)
    assert contents(tmp_path) == contents(work / "labelled")


@pytest.mark.parametrize(
    ("module", "step", "n_calls"),
    [(teacher, "write_bytes", 4), (course, "_share_of_peak", 20), (perceptrons, "_joined", 1)],
)
def test_an_interrupted_run_resumes_to_the_same_weights(
    distill, distilled, own_teacher, tmp_path, monkeypatch, module, step, n_calls
):
    original, calls = getattr(module, step), []

    def interrupted(*arguments):
        calls.append(arguments)
        if len(calls) == n_calls:
            raise KeyboardInterrupt
        return original(*arguments)

    monkeypatch.setattr(course, "SECONDS_BETWEEN_SAVES", 0)
    monkeypatch.setattr(module, step, interrupted)
    distill(own_teacher, tmp_path / "student", status=1)
    assert not (tmp_path / "student").exists()
    done = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*.spacy")}
    distill(own_teacher, tmp_path / "student")
    assert done and done == {path: path.stat().st_mtime_ns for path in done}
    folders = tmp_path / "student/shared_models", distilled[0] / "shared_models"
    assert contents(folders[0]) == contents(folders[1])


def test_a_copy_of_spacys_own_pipeline(distill, tmp_path):
    pytest.importorskip("en_core_web_sm")
    start = "--from", "spacy_structpred"
    assert (
        "Not carried over: tok2vec\n" in distill("en_core_web_sm", tmp_path / "copy", *start).stdout
    )
    nlp = spacy.load(tmp_path / "copy")
    assert nlp.pipe_names == ["tagger", "parser", "attribute_ruler", "lemmatizer", "ner"]
    assert [chunk.text for chunk in nlp(EDITED).noun_chunks] == ["Nora", "a kettle", "She", "it"]
    matcher = DependencyMatcher(nlp.vocab)
    verb = {"RIGHT_ID": "verb", "RIGHT_ATTRS": {"LEMMA": "buy"}}
    thing = {"LEFT_ID": "verb", "REL_OP": ">", "RIGHT_ID": "thing", "RIGHT_ATTRS": {"DEP": "dobj"}}
    matcher.add("purchase", [[verb, thing]])
    assert [words for _, words in matcher(nlp(EDITED))] == [[1, 3]]


def test_a_teacher_that_finds_only_entities(distill, tmp_path):
    nlp = spacy.blank("en")
    ruler = nlp.add_pipe("entity_ruler", "people")
    ruler.add_patterns([{"label": "WHO", "pattern": name} for name in PEOPLE])
    distill(saved(nlp, tmp_path), tmp_path / "student")
    nlp = spacy.load(tmp_path / "student")
    nlp.add_pipe("perceptron_punctuator")
    doc = nlp(BARE)
    assert nlp.pipe_names[:2] == ["people", "senter"]
    assert [(each.text, each.label_) for each in doc.ents] == [("nora", "WHO")]
    assert doc._.readable == EDITED
    assert not any(map(doc.has_annotation, ("TAG", "LEMMA", "DEP")))


def test_a_teacher_in_a_language_without_weights(distill, tmp_path):
    (text := tmp_path / "text.md").write_text(toy_text("de", toy.GERMAN).replace("ein ", "*ein* "))
    nlp = spacy.blank("xx")
    nlp.add_pipe("sentencizer")
    distill(saved(nlp, tmp_path), tmp_path / "student", text=text)
    assert "*" not in (tmp_path / "student.work/passages.jsonl").read_text()
    options = "--model", tmp_path / "student", "--punctuate"
    result = structpred("annotate", "-", *options, stdin="greta hat ein sofa das sofa wackelt")
    assert result.stdout.split() == "Greta hat ein Sofa. Das Sofa wackelt.".split()


def test_a_script_without_spaces(distill, tmp_path):
    rng, people, deeds = Random(0), ["小王", "老李", "她"], ["买了一本书", "回家了", "在喝茶"]
    sentences = (f"{rng.choice(people)}{rng.choice(deeds)}。" for _ in range(16_000))
    (text := tmp_path / "text.txt").write_text("".join(sentences), "utf-8")
    nlp = spacy.blank("zh")
    nlp.add_pipe("sentencizer")
    distill(saved(nlp, tmp_path), tmp_path / "student", text=text)
    nlp = spacy.load(tmp_path / "student")
    nlp.add_pipe("perceptron_punctuator")
    assert nlp("老李回家了她在喝茶")._.readable == "老李回家了。她在喝茶。"


def die(number, path):
    os._exit(1)


def test_a_process_that_is_killed_is_reported(tmp_path):
    with pytest.raises(ChildProcessError, match="fewer --processes"):
        stages.make_shards("Dying", [tmp_path / "0", tmp_path / "1"], die, n_processes=2)


@Language.component("joins_the_first_words")
def joins_the_first_words(doc):
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:2])
    return doc


def test_a_bad_teacher_is_refused_before_any_work(distill, tmp_path):
    merging = spacy.blank("en")
    merging.add_pipe("joins_the_first_words")
    refusals = {
        "en_no_such_pipeline": "cannot be loaded",
        "blank:en": "nothing to learn from it",
        "blank:fr": "looks like English, but the teacher is for French",
        saved(merging, tmp_path): "merges or splits tokens",
    }
    for name, message in refusals.items():
        assert message in distill(name, tmp_path / "out", status=1).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["teacher"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"Too short.", "too little text: 10 characters"),
        (b"\x89PNG\r\n\x1a\n" + bytes(99), "my.txt"),
        (4000 * f"{BARE}\n".encode(), "has no marks at the ends of its sentences"),
    ],
    ids=["short", "binary", "bare"],
)
def test_bad_text_is_refused_before_any_work(distill, own_teacher, tmp_path, data, message):
    (text := tmp_path / "my.txt").write_bytes(data)
    assert message in distill(own_teacher, tmp_path / "out", text=text, status=1).stderr
    assert list(tmp_path.iterdir()) == [text]


def test_nothing_of_the_users_is_replaced(distill, distilled, own_teacher, text, tmp_path):
    shutil.copy(text, tmp_path)
    assert "text.txt" in distill(own_teacher, tmp_path, status=1).stderr
    assert "would be overwritten" in distill(distilled[0], distilled[0], status=1).stderr
    other_job = distill("spacy_structpred", distilled[0], status=1)
    assert "was not begun with these files" in other_job.stderr


def test_without_pytorch_it_says_what_to_install(distill, own_teacher, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    assert "spacy-structpred[distill]" in distill(own_teacher, tmp_path / "a", status=1).stderr
