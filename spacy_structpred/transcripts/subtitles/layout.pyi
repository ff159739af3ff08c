from spacy_structpred.transcripts.spoken.words import Word
from spacy_structpred.transcripts.subtitles.options import SubtitleOptions

def lay_out(
    words: list[Word], break_costs: list[float], options: SubtitleOptions
) -> list[list[list[Word]]]: ...
