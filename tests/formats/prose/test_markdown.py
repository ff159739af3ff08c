import json
import unicodedata

import pytest

from spacy_structpred.formats import read_docs
from tests.support.helpers import structpred

NOTES = """\
---
author: Vera
---
# Stop. Look at the boat

*Vera* painted the [boat](https://example.org/it "its title").[^1] She sold it.
Pass `it` to `sell(her, it)`, as <https://example.org/a> says.

```sh
rm it
```

    indented code

- [ ] rope
- tar
  1. black

> [!TIP]
> Fish &amp; chips cost $5 or $7

| part | state |
| --- | --- |
| the mast | sound |

<div><h2>Lost</h2>an <b>oar</b><script>hidden()</script></div>
<!-- a remark -->

![a picture](boat.png)

[^1]: Twice.
[^2]: Nothing points here.
"""
SENTENCES = [
    "Stop. Look at the boat",
    "Vera painted the boat.",
    "She sold it.",
    "Pass it to sell(her, it), as https://example.org/a says.",
    *("rope", "tar", "black", "Fish & chips cost $5 or $7"),
    *("part", "state", "the mast", "sound", "Lost", "an oar", "Twice.", "Nothing points here."),
]


def test_only_prose_is_annotated(tmp_path):
    (tmp_path / "boat.md").write_text(NOTES)
    options = ["--format", "jsonl", "--components.latent_coref.replacement_margin", 0]
    record = json.loads(structpred("annotate", tmp_path / "boat.md", *options).stdout)
    sentences = record["sentences"]
    assert (record["id"], [each["text"] for each in sentences]) == ("boat", SENTENCES)
    assert [each["resolved"] for each in sentences[2:4]] == ["Vera sold the boat.", SENTENCES[3]]
    assert "sell(her, it)" in [word["text"] for word in sentences[3]["words"]]
    assert "Vera" in [each["text"] for each in record["ents"]]


@pytest.mark.parametrize(
    ("source", "resolved"),
    [
        ("Open the box and run `sweep`. It takes an hour.", "It takes an hour."),
        ("The server is small. It reads `ports`.", "The server reads ports."),
        ("Vera ran `sweep`. She waited.", "Vera waited."),
    ],
)
def test_a_pronoun_that_may_mean_code_stays(bundled, tmp_path, source, resolved):
    (tmp_path / "a.md").write_text(source)
    (doc,) = bundled.pipe(read_docs(tmp_path / "a.md", bundled))
    last = list(doc.sents)[-1]
    assert last[0]._.coref_clusters
    assert last._.coref_resolved == resolved


def test_code_is_no_entity(bundled, tmp_path):
    (tmp_path / "a.md").write_text("Maria flew to London.\n\nMaria flew to `London`.")
    (doc,) = bundled.pipe(read_docs(tmp_path / "a.md", bundled))
    assert [entity.text for entity in doc.ents] == ["Maria", "London", "Maria"]


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("", ""),
        ("#\xa0Title\n-\xa0one", "Title\n\none"),
        ("```\nonly code\n```", ""),
        ('+++\ntitle = "x"\n+++\nHello.', "Hello."),
        ("\n\n---\ntitle: x\n---\nHello.", "Hello."),
        ("Title\n=====\none\ntwo<br>three", "Title\n\none\ntwo\nthree"),
        ("Never close <pre> a tag.\n\nIt goes on.", "Never close <pre> a tag.\n\nIt goes on."),
        ("a \\* b, snake_case_name and 1 < 2", "a * b, snake_case_name and 1 < 2"),
        ("See [the map][m].\n\n[m]: https://example.org", "See the map."),
        ("Before\n\n$$\nx^2\n$$\n\nafter", "Before\n\nafter"),
        (unicodedata.normalize("NFD", "un café `é`"), "un café é"),
        ("`a``b` <code>c</code><code>d</code>", "a``b cd"),
    ],
)
def test_markup_leaves_no_trace(read, source, text):
    assert read("a.md", source).text == text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_as_windows_saves_it(read, encoding):
    saved = NOTES.replace("\n", "\r\n").encode(encoding)
    assert read("A.MD", saved).text == read("a.md", NOTES).text


def test_speakers_in_bold(read):
    doc = read("a.md", "**Vera:** Is it tarred?\n\n**Olav:** It is.", speaker_lines=True)
    turns = [(turn.label_, turn.text) for turn in doc.spans["speakers"]]
    assert turns == [("Vera", "Is it tarred?"), ("Olav", "It is.")]
