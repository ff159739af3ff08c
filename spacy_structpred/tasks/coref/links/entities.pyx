"""The clusters that a path has built. entities.pxd says how they are kept."""

cimport cython
from libc.string cimport memset

from spacy_structpred.hashing cimport bucket, combine
from spacy_structpred.tasks.coref.mentions.description cimport ANYTHING, PRONOUN, fit_of, word_bit
from spacy_structpred.tasks.coref.mentions.tree cimport NONE, SUBJECT

cdef enum:
    FORGOTTEN = 16  # Sentences after which no salience is left.
    SALIENCE_STEPS = 2  # Of the atom, for each mention.


@cython.final
cdef class Entities:
    """The trie maps a cluster's first mention to the state of its latest link, and any other
    mention to the state of its own. A mention that is still alone is not in it.
    """

    def __init__(self, Mentions mentions not None, Guide guide not None, gold=None):
        self.mentions, self.guide, self.gold = mentions, guide, gold
        self.depth = max(1, (len(mentions).bit_length() + 1) // 2)
        self.singles.resize(mentions.items.size())
        cdef Entity* entity
        cdef int i
        with nogil:
            for i in range(<int>self.singles.size()):
                entity = &self.singles[i]
                entity.first = entity.latest = i
                entity.pronoun = entity.subject = entity.noun = entity.gold = NONE
                entity.referents = ANYTHING
                self.add_to(entity, i)

    cdef int state_size(self) noexcept nogil:
        return sizeof(State) + 2 * self.depth * sizeof(Branch)

    cdef void link(self, const State* state, int antecedent, State* successor) noexcept nogil:
        cdef int anaphor = state.position, cluster = state.position
        cdef Branch* room = <Branch*>(successor + 1)
        successor.position, successor.antecedent = anaphor + 1, antecedent
        successor.trie = state.trie
        if antecedent != NONE:
            successor.entity = self.entity_of(state, antecedent)[0]
            self.add_to(&successor.entity, anaphor)
            cluster = successor.entity.first
            self.enter(successor, anaphor, room)
            self.enter(successor, cluster, room + self.depth)
        # The shift forgets all but the last sixteen decisions, so that old doubts merge.
        successor.signature = (state.signature << 4) + combine(0, cluster)

    cdef const Entity* entity_of(self, const State* state, int mention) noexcept nogil:
        cdef const State* own = self.look_up(state, mention)
        if not own:
            return &self.singles[mention]
        if own.entity.first != mention:
            own = self.look_up(state, own.entity.first)
        return &own.entity

    cdef void add_to(self, Entity* entity, int number) noexcept nogil:
        cdef const Mention* mention = &self.mentions.items[number]
        cdef bint is_subject = mention.atoms.function == SUBJECT
        entity.salience = self.salience_at(entity, mention) + 1 + is_subject
        entity.latest = number
        entity.subject = number if is_subject else entity.subject
        entity.referents &= mention.referents
        if entity.gold == NONE and self.gold is not None:
            entity.gold = self.gold[number]
        entity.character = entity.character or mention.character
        self.guide.summarize(number, &entity.summary)
        entity.size += 1
        entity.shape = (entity.shape << 2 | mention.atoms.kind) & 0xFF  # Four kinds of two bits
        entity.numbers |= 1U << mention.number & ~1U
        entity.names |= mention.name
        if mention.atoms.kind == PRONOUN:
            entity.pronoun = number
            entity.genders |= 1U << mention.gender & ~1U
            entity.persons |= 1U << mention.person
        else:
            entity.noun = number
            entity.heads |= word_bit(mention.atoms.head)

    cdef float salience_at(self, const Entity* entity, const Mention* mention) noexcept nogil:
        """A mention counts once and a subject twice, and each sentence halves the sum."""
        cdef int sentences = mention.sentence - self.mentions.items[entity.latest].sentence
        return entity.salience / (1 << min(max(sentences, 0), FORGOTTEN))

    cdef void describe(
        self, const State* state, int antecedent, ClusterAtoms* atoms
    ) noexcept nogil:
        cdef const Entity* entity = self.entity_of(state, antecedent)
        cdef const Mention* items = self.mentions.items.data()
        cdef const Mention* anaphor = &items[state.position]
        cdef const Mention* first = &items[entity.first]
        cdef const Mention* latest = &items[entity.latest]
        cdef const Mention* other
        memset(atoms, 0, sizeof(ClusterAtoms))
        atoms.size, atoms.start = bucket(entity.size), bucket(entity.first)
        atoms.shape = entity.shape
        atoms.distance = bucket(state.position - entity.latest)
        atoms.sentences = bucket(max(anaphor.sentence - latest.sentence, 0))
        atoms.is_latest = antecedent == entity.latest
        atoms.genders, atoms.numbers, atoms.persons = entity.genders, entity.numbers, entity.persons
        atoms.has_head = (entity.heads != 0) + (entity.heads & word_bit(anaphor.atoms.head) != 0)
        if anaphor.name and entity.names:
            atoms.names = 1 + (anaphor.name & entity.names != 0)
            atoms.names += not anaphor.name & ~entity.names
        atoms.first_type, atoms.first_head = first.atoms.type, first.atoms.head
        atoms.first_match = first.core == anaphor.core
        atoms.first_match += 2 * (not anaphor.content & ~first.content)
        atoms.latest_path, atoms.latest_form = latest.atoms.path, latest.atoms.form
        atoms.referents, atoms.is_named = entity.referents, entity.character != 0
        atoms.is_ahead = atoms.is_named and entity.character == anaphor.character_ahead
        atoms.salience = bucket(<int>(SALIENCE_STEPS * self.salience_at(entity, anaphor)))
        if entity.subject != NONE:
            atoms.subject = 1 + bucket(max(anaphor.sentence - items[entity.subject].sentence, 0))
        if entity.noun != NONE:
            other = &items[entity.noun]
            atoms.sense, atoms.name_type = other.atoms.sense, other.atoms.name_type
            atoms.fit = fit_of(anaphor, other)
            atoms.noun_distance = 1 + bucket(max(anaphor.sentence - other.sentence, 0))
        if entity.pronoun != NONE:
            other = &items[entity.pronoun]
            atoms.pronoun = other.atoms.type
            atoms.speakers = (other.speaker != anaphor.speaker) + 2 * (other.quote != anaphor.quote)
        if antecedent != entity.first:
            other = &items[self.look_up(state, antecedent).antecedent]
            atoms.grand_head, atoms.grand_form = other.atoms.head, other.atoms.form

    cdef const State* look_up(self, const State* state, int mention) noexcept nogil:
        cdef const void* node = state.trie
        cdef int level = self.depth
        while node and level:
            level -= 1
            node = (<const Branch*>node).children[mention >> 2 * level & 3]
        return <const State*>node

    cdef void enter(self, State* state, int mention, Branch* room) noexcept nogil:
        """Map `mention` to `state`, by copying the path to it into `room`."""
        cdef const Branch* old = state.trie
        cdef int level, slot
        state.trie = room
        for level in range(self.depth - 1, -1, -1):
            if old:
                room[0] = old[0]
            else:
                memset(room, 0, sizeof(Branch))
            slot = mention >> 2 * level & 3
            old = <const Branch*>room.children[slot]
            room.children[slot] = <const void*>(room + 1) if level else <const void*>state
            room += 1
