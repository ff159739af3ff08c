"""A list of words and marks: Amazon Transcribe, and Speechmatics, whose items are alike."""

from collections.abc import Iterator
from dataclasses import replace

from spacy_structpred.formats.channels import interleaved
from spacy_structpred.formats.recognisers.node import Node
from spacy_structpred.formats.recognisers.speaker_times import with_speakers
from spacy_structpred.formats.transcript import Piece
from spacy_structpred.formats.word_times import as_line, spaced

_UNKNOWN_SPEAKER = "UU"


def is_own(node: Node) -> bool:
    results = node.field("results")
    if results.has("transcripts", "channel_labels") or results.get("items") == []:
        return True
    lists = node, results, results.field("items")
    return any(each.first().first("alternatives").has("content") for each in lists)


def read(node: Node) -> list[Piece]:
    results = node.field("results") if node.has("results") else node
    channels = _channels(results)
    if not channels:
        transcripts = (each.optional_text("transcript") for each in results.items("transcripts"))
        return as_line(" ".join(transcripts))
    starts = list(_speakers_starts(results))
    return interleaved({name: with_speakers(_words(own), starts) for name, own in channels.items()})


def _channels(results: Node) -> dict[str, list[Node]]:
    channels: dict[str, list[Node]] = {}
    for channel in results.field("channel_labels").items("channels"):
        channels[channel.name("channel_label")] = channel.items("items")
    if not channels:
        name = ""
        for item in results.items(None if isinstance(results.value, list) else "items"):
            name = item.name("channel_label", "channel") or name
            channels.setdefault(name, []).append(item)
    return channels


def _words(items: list[Node]) -> list[Piece]:
    words: list[Piece] = []
    opening = ""  # Marks that belong to the next word, such as Spanish "¿"
    for item in items:
        best = item.first("alternatives")
        text = best.text("content").strip()
        if item.get("type") not in ("punctuation", "speaker_change"):
            times = (item.decimal(item.get(key)) for key in ("start_time", "end_time"))
            speaker = item.name("speaker_label") or best.name("speaker")
            speaker = "" if speaker == _UNKNOWN_SPEAKER else speaker
            words.append(Piece(opening + text, item.seconds(*times), speaker, starts_line=False))
            opening = ""
        elif not words or item.get("attaches_to") == "next" or text in ("¿", "¡"):
            opening += text
        else:
            words[-1] = replace(words[-1], text=words[-1].text + text)
    return spaced([*words, Piece(opening)])


def _speakers_starts(results: Node) -> Iterator[tuple[float, str]]:
    """Older jobs name the speakers only in a list of their own."""
    for segment in results.field("speaker_labels").items("segments"):
        for part in (segment, *segment.items("items")):
            if speaker := part.name("speaker_label"):
                yield part.number(part.decimal(part.get("start_time"))), speaker
