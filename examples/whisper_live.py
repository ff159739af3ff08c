"""Recognise raw audio from standard input with Whisper, and print a line of JSON for each stretch.

The audio is 16 kHz, mono and 16 bits. It needs `pip install torch transformers`.
"""

import json
import sys
from collections.abc import Iterator
from typing import Any, BinaryIO

import numpy as np
from transformers import pipeline

RATE = 16_000
FRAME = RATE // 10
LONGEST_STRETCH = 10 * RATE
SILENCE = 0.003  # Whisper invents words for audio that is as quiet as this.


def stretches(source: BinaryIO) -> Iterator[np.ndarray]:
    """Each is cut in the quietest pause of its second half."""
    audio = np.zeros(0, np.float32)
    while data := source.read(2 * FRAME):
        audio = np.append(audio, np.frombuffer(data, np.int16, len(data) // 2) / np.float32(2**15))
        if len(audio) >= LONGEST_STRETCH:
            frames = audio[LONGEST_STRETCH // 2 : LONGEST_STRETCH].reshape(-1, FRAME)
            loudness = np.convolve(frames.std(axis=1), np.ones(4), "valid")
            cut = LONGEST_STRETCH // 2 + (int(loudness.argmin()) + 2) * FRAME
            yield audio[:cut]
            audio = audio[cut:]
    yield audio


def main() -> None:
    model = sys.argv[1] if len(sys.argv) > 1 else "openai/whisper-tiny"
    recognise, offset = pipeline("automatic-speech-recognition", model), 0.0
    for audio in stretches(sys.stdin.buffer):
        length = len(audio) / RATE
        if len(audio) > FRAME and audio.std() > SILENCE:
            result: Any = recognise(audio, return_timestamps="word")
            for word in result["chunks"]:
                times = (length if time is None else time for time in word["timestamp"])
                word["timestamp"] = [round(offset + min(time, length), 2) for time in times]
            print(json.dumps(result), flush=True)
        offset += length


if __name__ == "__main__":
    main()
