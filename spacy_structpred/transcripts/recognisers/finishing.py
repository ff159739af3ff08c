"""What is done to the pieces of every recogniser before they become a Doc."""

from collections.abc import Sequence

from spacy_structpred.transcripts.pieces.blanks import with_seams_closed
from spacy_structpred.transcripts.pieces.piece import Piece, lines_of
from spacy_structpred.transcripts.recognisers.markers import without_markers
from spacy_structpred.transcripts.recognisers.order import in_time_order
from spacy_structpred.transcripts.recognisers.stray_words import with_strays_returned
from spacy_structpred.transcripts.turn_marks import with_turns_marked


def finished(pieces: Sequence[Piece]) -> list[Piece]:
    # Only channels start turns that have names, and those were merged by whole utterances.
    if not any(piece.starts_turn and piece.speaker for piece in pieces):
        pieces = in_time_order(pieces)
    marked = [piece for line in with_turns_marked(lines_of(pieces)) for piece in line]
    return with_strays_returned(with_seams_closed(without_markers(marked)))
