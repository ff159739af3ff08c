"""The figures that may speak each turn, and the atoms that need no earlier choice."""

cimport cython
from libc.math cimport fabs

from spacy_structpred.atoms cimport numbered
from spacy_structpred.hashing cimport bucket

import numpy as np

from spacy_structpred.atoms import names_of

SIGHTING_COLUMNS = names_of((<Sighting*>numbered(sizeof(Sighting)))[0])
FIGURE_COLUMNS = names_of((<Figure*>numbered(sizeof(Figure)))[0])
REFERENCE_COLUMNS = names_of((<Reference*>numbered(sizeof(Reference)))[0])
CUE_COLUMNS = names_of((<Cues*>numbered(sizeof(Cues)))[0])
TURN_COLUMNS = names_of((<TurnAtoms*>numbered(sizeof(TurnAtoms)))[0])
PLACE_COLUMNS = names_of((<Place*>numbered(sizeof(Place)))[0])

cdef enum:
    SEEN = IS_TALKED_OF + 1
    NARRATED = SEEN + 1  # A trace that has no atoms of its own.
    N_TRACES = NARRATED + 1
    FAR = 1 << 30
    NEAR_WORDS = 2000
    LONGEST_SCAN = 400  # In sightings. It keeps the time linear.
    LAST_RANK = 4

# Candidates come from several pools, so that a crowd of extras cannot oust the characters.
cdef enum:
    CHARACTERS
    EXTRAS
    ABSENTEES
    N_POOLS
    NO_POOL


@cython.final
cdef class Options:
    """Turn i has the options `bounds[i]` to `bounds[i + 1]`, at least one, and each option is one
    of `figures`. That is NOBODY only for a turn that has no other.
    """

    def __init__(self, clues):
        self.sightings, self.figure_rows = clues.sightings, clues.figures
        self.references, self.cues = clues.references, clues.cues
        self.places, self.turn_atoms = clues.places, clues.turn_atoms
        self.speech = clues.speech
        self.wording, self.calls = Wording(len(clues.figures)), Wording(len(clues.figures))
        self.n_turns = len(clues.places)
        self.traces.resize(N_TRACES * len(clues.figures))
        self.listed_at.assign(len(clues.figures), NOBODY)
        cdef const Sighting* seen
        cdef int i, turn, here = 0, n_sightings = len(clues.sightings)
        with nogil:
            for i in range(n_sightings):
                seen = self.sighting(i)
                self.note(seen.sign, i)
                if seen.sign <= IS_CALLED:
                    self.note(SEEN, i)
                if seen.sign in (ACTS, APPEARS, IS_PRONOUN):
                    self.note(NARRATED, i)
            self.learn_wording()
            self.first_options.push_back(0)
            for turn in range(self.n_turns):
                while here < n_sightings and self.sighting(here).word < self.place(turn).start:
                    here += 1
                self.list_candidates(turn, here)
                self.first_options.push_back(self.option_figures.size())
                self.describe(turn)
        self.bounds = np.array(self.first_options, np.int32)
        self.figures = np.array(self.option_figures, np.int32)

    cdef int note(self, int kind, int number) except -1 nogil:
        cdef Track* track = &self.traces[N_TRACES * self.sighting(number).figure + kind]
        track.sightings.push_back(number)
        track.words.push_back(self.sighting(number).word)
        return 0

    cdef int learn_wording(self) except -1 nogil:
        cdef const Place* place
        cdef int turn
        for turn in range(self.n_turns):
            place = self.place(turn)
            if place.speaker != NOBODY:
                self.wording.add(
                    place.speaker, &self.speech[place.first_word], place.end_word - place.first_word
                )
                if self.atoms_of(turn).call_word:
                    self.calls.add(place.speaker, &self.atoms_of(turn).call_word, 1)
        return 0

    cdef int compare_wording(self, int turn) except -1 nogil:
        cdef const Place* place = self.place(turn)
        cdef int option, other, figure, first = self.first_options[turn]
        cdef FigureAtoms* who
        cdef vector[float] likenesses
        self.wording.weigh(&self.speech[place.first_word], place.end_word - place.first_word)
        for option in range(first, self.first_options[turn + 1]):
            likenesses.push_back(self.wording.likeness(self.option_figures[option]))
        for option in range(<int>likenesses.size()):
            who, figure = &self.atoms[first + option].who, self.option_figures[first + option]
            who.wording = 2 * doublings(<int>(2 * fabs(likenesses[option])))
            who.wording += likenesses[option] > 0
            for other in range(<int>likenesses.size()):
                who.wording_rank += likenesses[other] > likenesses[option]
            who.wording_rank = coarse_rank(who.wording_rank, likenesses[option] > 0)
            who.calls_so = self.calls.habit(figure, self.atoms_of(turn).call_word)
        return 0

    cdef int list_candidates(self, int turn, int here) except -1 nogil:
        """`here` is the first sighting that is not before the turn."""
        cdef const Place* place = self.place(turn)
        cdef int[N_POOLS] room_before = [8, 4, 2]
        cdef int[N_POOLS] room_after = [3, 2, 1]
        cdef int tag = self.cues_of(turn).tag
        if place.speaker == NOBODY:
            if tag != NOBODY:
                self.admit(turn, (<const Reference*>&self.references[tag, 0]).figure)
            self.scan(turn, here - 1, -1, place.reach, room_before)
            self.scan(turn, here, 1, place.end - place.start + place.reach // 4, room_after)
        if <int>self.option_figures.size() == self.first_options.back():
            self.option_figures.push_back(place.speaker)
        return 0

    cdef int scan(self, int turn, int first, int step, int reach, int* room) except -1 nogil:
        cdef const Sighting* seen
        cdef int pool, i = first, start = self.place(turn).start
        while 0 <= i < self.sightings.shape[0] and (i - first) * step < LONGEST_SCAN:
            seen = self.sighting(i)
            if (seen.word - start) * step > reach:
                break
            pool = CHARACTERS
            if seen.sign == IS_TALKED_OF:
                pool = ABSENTEES
            elif seen.sign != SPEAKS and self.figure(seen.figure).standing > CHARACTER:
                pool = EXTRAS
            if self.place(turn).is_described and self.figure(seen.figure).standing != CHARACTER:
                pool = NO_POOL
            # One who is only ever talked of is not there to speak.
            if pool != NO_POOL and room[pool] and self.figure(seen.figure).presence:
                room[pool] -= self.admit(turn, seen.figure)
            i += step
        return 0

    cdef bint admit(self, int turn, int figure) except -1 nogil:
        """No woman is `he`, the narrator is not `the man`, and nobody is her own mother."""
        cdef int gender = self.place(turn).gender
        if figure == NOBODY or self.listed_at[figure] == turn or figure == self.place(turn).owner:
            return False
        if self.figure(figure).standing == NARRATOR and self.cues_of(turn).tag != NOBODY:
            return False
        if agree(gender, self.figure(figure).gender) == 1:
            return False
        self.listed_at[figure] = turn
        self.option_figures.push_back(figure)
        return True

    cdef int describe(self, int turn) except -1 nogil:
        cdef int first = self.first_options[turn], end = self.first_options[turn + 1]
        cdef int option, figure, kind
        cdef OptionAtoms* atoms
        cdef const Figure* row
        self.atoms.resize(end)
        for option in range(first, end):
            atoms, figure = &self.atoms[option], self.option_figures[option]
            if figure == NOBODY:
                continue
            row = self.figure(figure)
            atoms.who.standing, atoms.who.gender = row.standing, row.gender != 0
            atoms.who.fame, atoms.who.talk, atoms.who.presence = row.fame, row.talk, row.presence
            self.relate(turn, figure, &atoms.cue)
            self.relate(turn - 1, figure, &atoms.prev_cue)
            self.relate(turn + 1, figure, &atoms.next_cue)
            self.relate(turn - 2, figure, &atoms.prev2_cue)
            self.relate(turn + 2, figure, &atoms.next2_cue)
            if end - first > 1:
                self.read_narration(turn, figure, &atoms.who)
                for kind in range(SEEN + 1):
                    self.follow(turn, figure, kind, &atoms.speaks + kind)
        if end - first > 1:
            self.compare_wording(turn)
            rank(&self.atoms[first], end - first)
        return 0

    cdef void follow(self, int turn, int figure, int kind, Trace* trace) noexcept nogil:
        """The distances in words and `near` are left as they are counted, for `rank`."""
        cdef Track* own = &self.traces[N_TRACES * figure + kind]
        cdef const Place* place = self.place(turn)
        cdef const Sighting* seen
        cdef int before = advance(own, place.start)
        trace.words_back = trace.words_ahead = FAR
        if before:
            seen = self.sighting(own.sightings[before - 1])
            trace.back = 1 + bucket(turn - seen.turn)
            trace.words_back = place.start - seen.word
        if before < <int>own.words.size():
            seen = self.sighting(own.sightings[before])
            trace.ahead = 1 + bucket(seen.turn - turn)
            trace.words_ahead = max(seen.word - place.end, 0)
        cdef int i = before - 1
        while i >= 0 and own.words[i] >= place.start - NEAR_WORDS:
            trace.in_talk += own.words[i] >= place.talk_start
            trace.near, i = trace.near + 1, i - 1
        i = before
        while i < <int>own.words.size() and own.words[i] < place.end + NEAR_WORDS // 2:
            trace.in_talk += own.words[i] < place.talk_end
            trace.near, i = trace.near + 1, i + 1
        trace.in_talk = doublings(trace.in_talk)

    cdef void read_narration(self, int turn, int figure, FigureAtoms* who) noexcept nogil:
        """Only the narration between this turn and its neighbours counts."""
        cdef Track* own = &self.traces[N_TRACES * figure + NARRATED]
        cdef const Sighting* seen
        cdef int before = advance(own, self.place(turn).start)
        if before:
            seen = self.sighting(own.sightings[before - 1])
            if seen.turn == turn:
                who.role, who.governor = seen.role, seen.governor
        if before < <int>own.words.size():
            seen = self.sighting(own.sightings[before])
            if seen.turn <= turn + 1:
                who.next_role, who.next_governor = 2 * seen.role + seen.turn - turn, seen.governor

    cdef void relate(self, int turn, int figure, Cues* atoms) noexcept nogil:
        cdef size_t i
        if 0 <= turn < self.n_turns:
            for i in range(sizeof(Cues) // sizeof(uint32_t)):
                (<uint32_t*>atoms)[i] = self.relation(self.cues[turn, i], figure)


cdef inline int advance(Track* track, int word) noexcept nogil:
    """How many of its sightings are before this word. Turns ask in their order."""
    while track.n_before < <int>track.words.size() and track.words[track.n_before] < word:
        track.n_before += 1
    return track.n_before


cdef void rank(OptionAtoms* options, int n_options) noexcept nogil:
    """Compare the candidates of one turn, and then coarsen what they were compared by."""
    cdef int i, j, kind
    cdef Trace* own
    cdef const Trace* other
    for i in range(n_options):
        for j in range(n_options):
            options[i].who.fame_rank += options[j].who.fame > options[i].who.fame
            for kind in range(SEEN + 1):
                own, other = &options[i].speaks + kind, &options[j].speaks + kind
                own.rank += other.words_back < own.words_back
                own.rank_ahead += other.words_ahead < own.words_ahead
                own.near_rank += other.near > own.near
    for i in range(n_options):
        options[i].who.fame_rank = min(options[i].who.fame_rank, <uint32_t>LAST_RANK)
        for kind in range(SEEN + 1):
            own = &options[i].speaks + kind
            own.rank = coarse_rank(own.rank, own.words_back != FAR)
            own.rank_ahead = coarse_rank(own.rank_ahead, own.words_ahead != FAR)
            own.near_rank = coarse_rank(own.near_rank, own.near > 0)
            own.words_back = doublings(min(own.words_back, <uint32_t>(2 * NEAR_WORDS)) // 4)
            own.words_ahead = doublings(min(own.words_ahead, <uint32_t>(2 * NEAR_WORDS)) // 4)
            own.near = doublings(own.near)


cdef inline uint32_t coarse_rank(uint32_t rank, bint has_one) noexcept nogil:
    return 1 + min(rank, <uint32_t>LAST_RANK) if has_one else 0


cdef inline uint32_t doublings(uint32_t count) noexcept nogil:
    """0, 1, 2-3, 4-7 and so on."""
    cdef uint32_t n_bits = 0
    while count >> n_bits:
        n_bits += 1
    return n_bits
