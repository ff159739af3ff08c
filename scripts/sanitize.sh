#!/usr/bin/env bash
# Build a copy with AddressSanitizer and UBSan, and run the tests on it. Arguments go to pytest.
# With `fuzz TARGET ...` as the arguments, the fuzzer runs on it instead.
# Needs gcc, and an environment with the package's `test` extra, setuptools and Cython.
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
git ls-files -z --cached --others --exclude-standard | xargs -0 cp --parents -t "$copy"
cd "$copy"
cp -r configs spacy_structpred/

STRUCTPRED_SANITIZE=1 python setup.py --quiet build_ext --inplace
# The C++ runtime is preloaded too, or the sanitizer cannot intercept exceptions.
export LD_PRELOAD ASAN_OPTIONS=detect_leaks=0 PYTHONPATH="$copy"
LD_PRELOAD="$(gcc -print-file-name=libasan.so) $(gcc -print-file-name=libstdc++.so)"
if [ "${1:-}" = fuzz ]; then
    python -m scripts.fuzz --findings "$checkout/build/fuzz" "${@:2}"
else
    python -m pytest --capture=sys -m "not needs_plain_build" "$@"
fi
