"""Follow each guide as a reader does. A `text` block is the output of the block before it."""

import contextlib
import io
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
from spacy.cli.package import has_build, has_wheel

from spacy_structpred.formats import write_docs
from tests.support import toy
from tests.support.conllu import assert_valid
from tests.support.helpers import ROOT, contents, structpred

GUIDES = ROOT / "docs/guides"
TRAIN = "## Or train on a treebank"
HAND_OVER = "## Hand it to a colleague"
ADOPT = "## Make it the default for its language"
# A treebank of edited text.
GERMAN = toy.GERMAN | {
    "opening": f"{toy.GERMAN['opening']} ./PUNCT/2/punct",
    "sequels": [
        f"{pattern[0].upper()}{pattern[1:]} ./PUNCT/{root}/punct"
        for pattern, root in zip(toy.GERMAN["sequels"], (2, 3, 2))
    ],
}


def guide(name):
    return (GUIDES / f"{name}.md").read_text("utf-8")


def blocks_of(text):
    return re.findall(r"^```(\w*)\n(.*?)^```", text, re.M | re.S)


def shell(script):
    """With this Python first on the path. Its pip stays offline, and installs into `site`."""
    site = str(Path("site").resolve())
    env = os.environ | {"PIP_NO_INDEX": "1", "PIP_NO_DEPS": "1", "PIP_TARGET": site}
    for name, first in (("PATH", str(Path(sys.executable).parent)), ("PYTHONPATH", site)):
        env[name] = os.pathsep.join(filter(None, [first, env.get(name)]))
    result = subprocess.run(["sh", "-ec", script], env=env, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def type_in(line):
    """Our own command runs in this process, which spares the time to start it."""
    program, *arguments = shlex.split(line)
    return structpred(*arguments).stdout if program == "structpred" else shell(line)


def follow(blocks):
    """Return what each command printed. Of a block of commands, a guide shows the last's output."""
    printed, names, output = {}, {}, None
    for language, code in blocks:
        if language == "sh":
            for line in code.splitlines():
                output = printed[line] = type_in(line)
        elif language == "python":
            with contextlib.redirect_stdout(io.StringIO()) as stream:
                exec(code, names)
            output = stream.getvalue()
        else:
            assert (language, code) == ("text", output.removeprefix("\ufeff"))
    return printed


@pytest.fixture(autouse=True)
def clone(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


def test_every_guide_is_followed():
    names = sorted(path.stem for path in GUIDES.glob("*.md"))
    assert names == ["characters", "new-language", "search-index", "subtitles"]


def test_subtitles():
    Path("talks").mkdir()
    shutil.copy("examples/talk.json", "talks/monday.json")
    follow(blocks_of(guide("subtitles")))
    assert "Ken: Yes, I can." in Path("talk.vtt").read_text("utf-8")
    assert contents(Path("subtitles")) == {"monday.srt": Path("talk.srt").read_bytes()}


def test_characters():
    follow(blocks_of(guide("characters")))
    assert "Agnes Thorne" in Path("story.html").read_text("utf-8")


def test_search_index():
    def changed(name):
        records = map(json.loads, Path(name).read_text("utf-8").splitlines())
        places = ((record, s) for record in records for s in record["sentences"])
        texts = ((r["text"][s["start_char"] : s["end_char"]], s["resolved"]) for r, s in places)
        return {text for text, resolved in texts if text != resolved}

    blocks = blocks_of(guide("search-index"))
    follow(blocks)
    assert set() < changed("resolved.jsonl") <= changed("bolder.jsonl")

    exec(next(code for _, code in blocks if "def chunks" in code), names := {})
    lines = ["a b c d e", "f g", "h", "i j", "k l m n", "o"]
    text = "\n".join(lines)
    sentences = [
        {
            "resolved": line.upper(),
            "start_char": (at := text.index(line)),
            "end_char": at + len(line),
        }
        for line in lines
    ]
    chunks = list(names["chunks"]({"text": text, "sentences": sentences}, 3))
    assert [each["resolved"] for each in chunks] == ["A B C D E", "F G H", "I J", "K L M N", "O"]
    assert (chunks[1]["text"], chunks[1]["start"], chunks[1]["end"]) == ("f g\nh", 10, 15)
    assert list(names["chunks"]({"text": "", "sentences": []}, 3)) == []


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """The reader's folder before the pipeline is packaged, and what the commands printed."""
    folder, vocab = tmp_path_factory.mktemp("german"), spacy.blank("de").vocab
    for seed, (name, n_docs) in enumerate({"train": 30, "dev": 20, "test": 20}.items()):
        write_docs(toy.make_docs(vocab, n_docs, seed, GERMAN), folder / f"{name}.conllu")
    (folder / "article.txt").write_text("Ulf hat ein Sofa. Das Sofa wackelt.\n")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        training = guide("new-language").partition(TRAIN)[2].partition(HAND_OVER)[0]
        return folder, follow(blocks_of(training))


def test_distilling(trained):
    """The pipeline of the guide's second part stands in for spaCy's."""
    pytest.importorskip("torch")
    shutil.copytree(trained[0] / "model", "de_core_news_lg")
    docs = toy.make_docs(spacy.blank("de").vocab, 950, language=GERMAN)
    Path("texts").mkdir()
    Path("texts/all.txt").write_text("\n\n".join(doc.text.replace(" .", ".") for doc in docs))
    Path("spoken.txt").write_text("ulf hat ein sofa das sofa wackelt")
    report, text = follow(blocks_of(guide("new-language").partition(TRAIN)[0])).values()
    assert "Agreement with the teacher" in report
    assert text.split() == "Ulf hat ein Sofa. Das Sofa wackelt.".split()


def test_new_language(trained):
    folder, printed = trained
    reports = [output for command, output in printed.items() if " evaluate " in command]
    assert [("LAS" in text, "boundary F1" in text) for text in reports] == [(True, True)] * 2
    article = (folder / "article.conllu").read_text("utf-8")
    assert article.count("# text") == 2
    assert_valid(article)


@pytest.mark.needs_plain_build
@pytest.mark.skipif(not (has_build() or has_wheel()), reason="spaCy needs `build` to make a wheel")
def test_a_colleague_needs_only_the_wheel(trained, monkeypatch):
    folder, _ = trained
    handing_over, _, adopting = guide("new-language").partition(HAND_OVER)[2].partition(ADOPT)
    *packaging, (_, installing) = blocks_of(handing_over)
    (folder / "model").rename("model")
    follow(packaging)

    (elsewhere := Path("elsewhere")).mkdir()
    for file in (*Path("packages").glob("*/dist/*.whl"), folder / "article.txt"):
        shutil.copy(file, elsewhere)
    follow(blocks_of(adopting))
    for name in ("model", "packages", "site"):
        shutil.rmtree(name)
    monkeypatch.chdir(elsewhere)
    shell(installing)
    assert Path("article.conllu").read_bytes() == (folder / "article.conllu").read_bytes()
    (metadata,) = Path("site").glob("de_news-*/METADATA")
    assert re.search("^Requires-Dist: spacy.structpred", metadata.read_text("utf-8"), re.M)
