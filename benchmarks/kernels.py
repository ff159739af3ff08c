"""The bundled context model on each of our kernels, and the same network in ONNX Runtime's int8.

Ours goes from spellings to hints. ONNX Runtime gets the words' vectors, and stops at the scores.
"""

import argparse
import tempfile
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
import onnxruntime
import spacy
from onnx import TensorProto, helper, numpy_helper, save
from onnxruntime.quantization import quantize_dynamic

from benchmarks.corpora import GUM
from benchmarks.report import percent, table
from benchmarks.timing import seconds_of
from spacy_structpred.context import layout
from spacy_structpred.context.embedding import STEPS_IN_ONE
from spacy_structpred.context.matrices import IntegerMatrix
from spacy_structpred.context.model import KIND, N_GATES, ContextWeights
from spacy_structpred.context.network import kernel_names
from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.pipeline.pretrained import context_for
from spacy_structpred.storage.bundle import DEFAULT, NAME
from spacy_structpred.storage.model_file import read_model
from spacy_structpred.text.spelling import SPELLING_COLUMNS

# All texts have this many words, so that ONNX Runtime's batches need no padding.
TEXT_LENGTH = 1000
# Our gates are input, forget, candidate and output, and the sums of all but the third are halved.
ONNX_GATE_ORDER, GATE_FACTORS = [0, 3, 1, 2], np.array([2, 2, 1, 2], np.float32)


def in_floats(matrix: IntegerMatrix) -> np.ndarray:
    """A row for each output: its weights, and last its bias."""
    return np.column_stack(matrix.in_floats()).astype(np.float32)


def in_onnx_order(matrix: IntegerMatrix) -> np.ndarray:
    rows = in_floats(matrix)
    gates = rows.reshape(N_GATES, -1, rows.shape[1]) * GATE_FACTORS[:, None, None]
    return gates[ONNX_GATE_ORDER].reshape(rows.shape)


def write_onnx(weights: ContextWeights, path: Path) -> None:
    output = in_floats(weights.output)
    arrays = {"weights": output[:, :-1].T, "biases": output[:, -1], "shape": np.array([0, 0, -1])}
    nodes, n_layers = [], len(weights.lstms) // 2
    for n in range(n_layers):
        sides = zip(*weights.lstms[2 * n : 2 * n + 2])
        of_word, of_state = (np.stack(list(map(in_onnx_order, side))) for side in sides)
        arrays[f"W{n}"], arrays[f"R{n}"] = of_word[..., :-1], of_state[..., :-1]
        arrays[f"B{n}"] = np.hstack([of_word[..., -1], of_state[..., -1]])
        names, width = [f"{name}{n}" for name in "XWRB"], of_state.shape[2] - 1
        nodes += [
            helper.make_node(
                "LSTM", names, [f"Y{n}"], direction="bidirectional", hidden_size=width
            ),
            helper.make_node("Transpose", [f"Y{n}"], [f"T{n}"], perm=[0, 2, 1, 3]),
            helper.make_node("Reshape", [f"T{n}", "shape"], [f"X{n + 1}"]),
        ]
    nodes += [
        helper.make_node("MatMul", [f"X{n_layers}", "weights"], ["products"]),
        helper.make_node("Add", ["products", "biases"], ["scores"]),
    ]
    ends = {"X0": weights.vectors.shape[1], "scores": len(output)}
    inputs, outputs = (
        [helper.make_tensor_value_info(name, TensorProto.FLOAT, ["words", "texts", width])]
        for name, width in ends.items()
    )
    tensors = [numpy_helper.from_array(array, name) for name, array in arrays.items()]
    graph = helper.make_graph(nodes, "context", inputs, outputs, tensors)
    save(helper.make_model_gen_version(graph, opset_imports=[helper.make_opsetid("", 17)]), path)


def int8_session(weights: ContextWeights) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    with tempfile.TemporaryDirectory() as scratch:
        floats, integers = Path(scratch, "float.onnx"), Path(scratch, "int8.onnx")
        write_onnx(weights, floats)
        # With all eight bits, its sums would saturate on a CPU without VNNI.
        quantize_dynamic(floats, integers, per_channel=True, reduce_range=True)
        return onnxruntime.InferenceSession(integers, options)


def vectors_of(weights: ContextWeights, spelling: np.ndarray, gaps: np.ndarray) -> np.ndarray:
    """By word and then by text, as ONNX has them."""
    is_last = np.arange(len(gaps)) % TEXT_LENGTH == TEXT_LENGTH - 1
    sums, unknown = weights.vectors[gaps + layout.LAST_WORD * is_last].astype(int), layout.N_PLACES
    for atom, known in zip(layout.INPUT_ATOMS, weights.known):
        values = spelling[:, SPELLING_COLUMNS.index(atom)]
        rows = (1 + np.searchsorted(known, values)) * np.isin(values, known)
        sums += weights.vectors[unknown + rows]
        unknown += 1 + len(known)
    vectors = (sums / STEPS_IN_ONE).clip(-1, 1).astype(np.float32)
    return vectors.reshape(-1, TEXT_LENGTH, vectors.shape[1]).transpose(1, 0, 2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("assets"))
    parser.add_argument("--rounds", type=int, default=7)
    args = parser.parse_args()
    context = context_for(NAME, DEFAULT.lang)
    assert context is not None
    weights = read_model(context.to_bytes(), NAME, {KIND: ContextWeights.load})
    docs = list(map(DocWords, GUM.read(args.data, "dev", spacy.blank(DEFAULT.lang))))
    n_texts = sum(map(len, docs)) // TEXT_LENGTH
    n_words = n_texts * TEXT_LENGTH
    spelling = np.concatenate([doc.spelling for doc in docs])[:n_words]
    gaps = np.concatenate([doc.gaps for doc in docs])[:n_words]
    texts = [slice(first, first + TEXT_LENGTH) for first in range(0, n_words, TEXT_LENGTH)]
    session, vectors = int8_session(weights), vectors_of(weights, spelling, gaps)

    def time_ours(kernel: str) -> float:
        """A new network has not met the words."""
        return seconds_of(partial(weights.network(kernel).read, spelling, gaps, texts))

    def time_theirs(size: int) -> float:
        batches = [vectors[:, first : first + size].copy() for first in range(0, n_texts, size)]
        return sum(seconds_of(partial(session.run, None, {"X0": batch})) for batch in batches)

    timers = {f"our `{name}` kernel": partial(time_ours, name) for name in kernel_names()}
    for size in (1, 4, n_texts):
        timers[f"ONNX Runtime, in batches of {size}"] = partial(time_theirs, size)
    rounds = [[timer() for timer in timers.values()] for _ in range(args.rounds)]
    speeds = (f"{round(n_words / median(seconds), -2):,.0f}" for seconds in zip(*rounds))
    print(table(["The context model alone", "Words/s"], zip(timers, speeds)))

    scores = session.run(None, {"X0": vectors.copy()})[0][..., weights.labels.outputs()["tag"]]
    agree = scores.argmax(axis=2).T.ravel() == context.read(spelling, gaps, texts)["tag"]["best"]
    version, share = onnxruntime.__version__, percent(agree.mean())
    print(f"ONNX Runtime {version} gives {share}% of the words the same tag.")


if __name__ == "__main__":
    main()
