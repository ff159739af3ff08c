"""A fuzzing target that alters the values and arrays of the bundled models, and runs what loads.

A file's arrays are compressed, so altering its bytes would seldom get as far as them.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np
import spacy
from atheris import FuzzedDataProvider

from spacy_structpred.context.model import ContextModel, ContextWeights
from spacy_structpred.pipeline.model_holder import SettingError
from spacy_structpred.pipeline.stored_model import StoredModel
from spacy_structpred.storage.bundle import NAME
from spacy_structpred.storage.model_file import ModelFile, ModelFileError, read_model

TEXT = 'Mrs. Bell\'s sons flew to New York on 3 May. "we told her" they said\n\nunhappiest'
ODD_VALUES: list[Any] = [None, True, 0, -1, 16, 2**31, 0.5, np.nan, "", "\0", [], [""], [[]], {}]
MOST_CHANGES = 4


def altered(file: ModelFile, choices: FuzzedDataProvider) -> ModelFile:
    values, arrays = file.values | {"edition": ""}, dict(file.arrays)
    for _ in range(choices.ConsumeIntInRange(1, MOST_CHANGES)):
        name = choices.PickValueInList([*file.values, *arrays])
        if name in arrays:
            arrays[name] = altered_array(arrays[name], choices)
        else:
            values[name] = altered_value(values[name], choices)
    return ModelFile(file.kind, values, arrays)


def altered_array(array: np.ndarray, choices: FuzzedDataProvider) -> np.ndarray:
    start = choices.ConsumeIntInRange(0, len(array))
    end = choices.PickValueInList([start + 1, start + 100, len(array)])
    if choices.ConsumeBool():
        return np.delete(array, slice(start, end))
    copy, number = array.copy(), choices.ConsumeInt(choices.ConsumeIntInRange(1, 4))
    copy[start:end] = np.array(number).astype(array.dtype)  # It may wrap round.
    return copy


def altered_value(value: Any, choices: FuzzedDataProvider) -> Any:
    if isinstance(value, list) and value and choices.ConsumeBool():
        place = choices.ConsumeIntInRange(0, len(value) - 1)
        item = value[place]
        items = choices.PickValueInList([[], [item, item], [altered_value(item, choices)]])
        return value[:place] + items + value[place + 1 :]
    if isinstance(value, str) and choices.ConsumeBool():
        return choices.ConsumeUnicodeNoSurrogates(8)
    return choices.PickValueInList(ODD_VALUES)


def loaded(file: ModelFile, load: Callable[[ModelFile], Any]) -> Any:
    """With the errors that reading it from disk would give, but without compressing it first."""
    return read_model(ModelFile(file.kind).to_bytes(), "It", {file.kind: lambda _: load(file)})


def fuzz_weights() -> tuple[Callable[[bytes], None], list[bytes]]:
    nlp = spacy.load(NAME)
    nlp.add_pipe("perceptron_disfluency")
    nlp.add_pipe("perceptron_punctuator")
    components: list[Any] = [component for _, component in nlp.pipeline]
    files = {component: component.task_model.save() for component in components}
    bundled_context = components[0].task_model.context
    context_file = ModelFile.from_bytes(bundled_context.to_bytes())

    def load_context(file: ModelFile) -> ContextModel:
        return ContextModel(ContextWeights.load(file), ModelFile("other").to_bytes())

    def load_and_run(data: bytes) -> None:
        choices = FuzzedDataProvider(data)
        component, context = choices.PickValueInList(components), bundled_context
        original, file = component.stored, files[component]
        with suppress(ModelFileError, SettingError):
            if choices.ConsumeIntInRange(0, 3):
                file = altered(file, choices)
            else:
                context = loaded(altered(context_file, choices), load_context)
            model = loaded(file, partial(component.model_class._from_file, edition=""))
            model.context = context
            component._load(StoredModel(model), "It")
            with suppress(ValueError):
                list(nlp.pipe([TEXT, TEXT.upper()]))
        component._load(original, "It")

    return load_and_run, [np.random.default_rng(seed).bytes(64) for seed in range(200)]
