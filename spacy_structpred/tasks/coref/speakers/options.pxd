from libc.stdint cimport uint32_t
from libcpp.vector cimport vector

from spacy_structpred.hashing cimport agree
from spacy_structpred.tasks.coref.speakers.wording cimport Wording


cdef enum:
    NOBODY = -1


# The ways in which a text shows a figure.
cpdef enum Sign:
    SPEAKS  # A speech tag names it.
    ACTS  # It is the actor of a sentence of the narration.
    APPEARS  # The narration names it otherwise.
    IS_CALLED
    IS_PRONOUN  # In the narration, if the links are right.
    IS_TALKED_OF


cpdef enum Form:
    NAME
    NOUN
    PRONOUN


cpdef enum Standing:
    NARRATOR
    CHARACTER  # It has a name. Where there is a cast, it is in that.
    EXTRA  # One person, such as "the porter".
    BODY  # It may be a group or an organisation.
    NAMELESS  # Only pronouns stand for it.


# Each struct below is a row of an array of Clues.
cdef struct Sighting:
    int word, figure, sign, turn, role, governor


cdef struct Figure:
    int standing, gender, fame, talk, presence


cdef struct Reference:
    int figure, form, gender


# The mentions at telling places of a turn, or NOBODY. As atoms, how each relates to a figure.
cdef struct Cues:
    uint32_t tag, hearer, call, topic  # The last two are in the speech.
    uint32_t opener, closer, after  # Actors in its paragraph: the first and last before it.
    uint32_t lead, lead_opener, patient  # In the narration before it, which ends with `lead`.


cdef struct TurnAtoms:
    uint32_t tag, tag_word, tag_sort, verb  # Its kind, and the head and the sort of its speaker.
    uint32_t pause, lead_in, tail, joins  # The narration before it, and that in its paragraph.
    uint32_t length, first, stop, has_you, call_word
    uint32_t is_dialogue, is_report  # By the turns nearby, and by those of the whole text.


cdef struct Place:
    int start, end  # Of its speech.
    int talk_start, talk_end  # Of its conversation.
    int reach  # In words. A figure that is not seen within it is no candidate.
    int speaker  # The figure that its tag names, or NOBODY if the model is to choose.
    int gender  # That of its tag's pronoun or noun.
    int is_described  # Whether that is a noun, which is either its own figure or a character.
    int owner  # The figure of the `her` in `said her mother`.
    int answers  # Whether the last speaker is ruled out.
    int first_word, end_word  # In `speech`.


# Where the text shows a figure by one Sign, as seen from a turn.
cdef struct Trace:
    uint32_t back, ahead  # In turns
    uint32_t words_back, words_ahead
    uint32_t rank, rank_ahead  # Among the candidates, by those distances.
    uint32_t in_talk, near, near_rank  # How often


cdef struct FigureAtoms:
    uint32_t standing, gender, fame, fame_rank, talk, presence
    uint32_t role, governor, next_role, next_governor  # Of its nearest mentions in the narration.
    uint32_t wording, wording_rank, calls_so  # How like its own the words are, and the vocative.


cdef struct OptionAtoms:
    FigureAtoms who
    # One for each Sign, in order, and one for all that show it to be there.
    Trace speaks, acts, appears, called, pronoun, talked_of, seen
    Cues cue, prev_cue, next_cue, prev2_cue, next2_cue


cdef struct Track:
    vector[int] sightings, words
    int n_before  # The latest turn that has asked.


cdef class Options:
    cdef readonly object bounds, figures
    cdef vector[int] first_options, option_figures
    cdef vector[OptionAtoms] atoms
    cdef int n_turns
    cdef const int[:, ::1] sightings, figure_rows, references, places, cues
    cdef const uint32_t[:, ::1] turn_atoms
    cdef const uint32_t[::1] speech
    cdef Wording wording, calls
    cdef vector[Track] traces  # For each figure, one for each Trace.
    cdef vector[int] listed_at  # For each figure, the last turn that had it as a candidate.

    cdef inline const Sighting* sighting(self, int number) noexcept nogil:
        return <const Sighting*>&self.sightings[number, 0]

    cdef inline const Figure* figure(self, int number) noexcept nogil:
        return <const Figure*>&self.figure_rows[number, 0]

    cdef inline const Place* place(self, int turn) noexcept nogil:
        return <const Place*>&self.places[turn, 0]

    cdef inline const TurnAtoms* atoms_of(self, int turn) noexcept nogil:
        """A blank row stands before the first turn, and another after the last."""
        return <const TurnAtoms*>&self.turn_atoms[turn + 1, 0]

    cdef inline const Cues* cues_of(self, int turn) noexcept nogil:
        return <const Cues*>&self.cues[turn, 0]

    cdef inline uint32_t relation(self, int mention, int figure) noexcept nogil:
        """0 without either, 1 to 3 if the mention is the figure's, and else how unlike they are."""
        if mention == NOBODY or figure == NOBODY:
            return 0
        cdef const Reference* reference = <const Reference*>&self.references[mention, 0]
        if reference.figure == figure:
            return 1 + reference.form
        return 4 + 3 * reference.form + agree(reference.gender, self.figure(figure).gender)

    cdef int learn_wording(self) except -1 nogil
    cdef int compare_wording(self, int turn) except -1 nogil
    cdef int list_candidates(self, int turn, int here) except -1 nogil
    cdef int scan(self, int turn, int first, int step, int reach, int* room) except -1 nogil
    cdef bint admit(self, int turn, int figure) except -1 nogil
    cdef int describe(self, int turn) except -1 nogil
    cdef int note(self, int kind, int number) except -1 nogil
    cdef void follow(self, int turn, int figure, int kind, Trace* trace) noexcept nogil
    cdef void read_narration(self, int turn, int figure, FigureAtoms* who) noexcept nogil
    cdef void relate(self, int turn, int figure, Cues* atoms) noexcept nogil
