#!/usr/bin/env bash
# Install the last commit as a user would, in two ways, and run the examples outside the checkout.
set -euo pipefail
python=${1:-python3}
project=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

git clone -q "$project" source
"$python" -m venv builder
builder/bin/pip install -q build
builder/bin/python -m build --outdir dist source > /dev/null  # Makes the wheel from the sdist.
rm -rf source

for package in dist/*.whl "git+file://$project"; do
    "$python" -m venv --clear user
    user/bin/pip install -q "$package"
    if user/bin/pip show -q torch 2> /dev/null; then
        echo "It must not need PyTorch." >&2
        exit 1
    fi
    user/bin/structpred annotate "$project/examples/talk.json" --punctuate --format transcript
    user/bin/python -c "import en_core_web_sm" || user/bin/python -m spacy download en_core_web_sm
    user/bin/structpred annotate "$project/tests/samples/talk.vtt" --punctuate --entities --format jsonl
    user/bin/pip install -q "git+file://$project#subdirectory=models/"{en,de}_structpred
    echo "guten morgen wie geht es dir" | user/bin/structpred annotate --model de_structpred --punctuate
    user/bin/python - <<'PYTHON'
import spacy

text = "Nora bought a kettle. She likes it."
assert len(spacy.load("spacy_structpred")(text)._.coref_clusters) == 2
assert spacy.load("en_structpred")(text)[3].dep_ == "dobj"
nlp = spacy.blank("en")
nlp.add_pipe("doc_segparser")
assert len(list(nlp(text).sents)) == 2
nlp = spacy.load("en_core_web_sm")
nlp.add_pipe("latent_coref")
assert len(nlp(text)._.coref_clusters) == 2
PYTHON
    echo "Works: $package"
done
