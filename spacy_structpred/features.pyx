"""Hash templates into rows of the weight table, and sum those rows for a whole beam."""

cimport cython

from spacy_structpred.hashing cimport combine
from spacy_structpred.template_places cimport multiplier_at
from spacy_structpred.weights cimport ROW_LANES, add_sums, is_kept, prefetch_row

from spacy_structpred.templates import parse_templates
from spacy_structpred.weights import MAX_ROW_WIDTH

cdef enum:
    # The memo is sized to stay in the second-level cache.
    MEMO_FLOATS = 32768
    MEMO_ENTRIES = 1024
    MEMO_SLOT_BITS = 10
    # When it must grow, it makes room for this many batches.
    BATCHES_AHEAD = 4
    # So few groups are left as they are. Coreference needs its three apart.
    FEW_GROUPS = 4
    # Fewer templates than this are summed as fast as their sum is looked up.
    SMALL_GROUP = 6


def _merge_small_groups(by_mask):
    """Looking a sum up costs as much as several rows, so a few templates join a wider group."""
    if len(by_mask) <= FEW_GROUPS:
        return by_mask
    merged = {}
    for mask in sorted(by_mask, key=int.bit_count):
        members = merged.pop(mask, []) + by_mask[mask]
        wider = [other for other in by_mask if other != mask and other & mask == mask]
        if len(members) < SMALL_GROUP and wider:
            mask = min(wider, key=lambda other: (other.bit_count(), -len(by_mask[other])))
        merged.setdefault(mask, []).extend(members)
    return merged


@cython.final
cdef class Templates:
    """Templates compiled into flat arrays.

    `atom_sources` maps each atom's name, in the order of their values in memory, to a bit mask
    of the sources that the value depends on. `atoms.sources_of` makes it.
    """

    def __init__(self, lines, atom_sources):
        cdef Template compiled
        cdef Group group
        templates = parse_templates(lines)
        self.names = tuple(map(str, templates))
        self.atom_sources = atom_sources
        self.atoms_used = frozenset([atom for template in templates for atom in template.atoms])
        self.n_atoms = len(atom_sources)

        positions = {atom: position for position, atom in enumerate(atom_sources)}
        by_mask = {}
        for template in templates:
            template.check_atoms(atom_sources)
            mask = 0
            for atom in template.atoms:
                mask |= atom_sources[atom]
            by_mask.setdefault(mask, []).append(template)

        for mask, members in _merge_small_groups(by_mask).items():
            group.first, group.n_sources = self.templates.size(), 0
            for source in range(MAX_SOURCES):
                if mask >> source & 1:
                    group.sources[group.n_sources] = source
                    group.n_sources += 1
            for template in members:
                compiled.seed, compiled.n_atoms = template.seed, len(template.atoms)
                for i in range(MAX_ATOMS):
                    # Repeating atoms lets `find_rows` read three at a time without a loop.
                    compiled.atoms[i] = positions[template.atoms[i % len(template.atoms)]]
                self.templates.push_back(compiled)
            group.end = self.templates.size()
            self.groups.push_back(group)

    def __len__(self):
        return self.templates.size()

    cdef int find_rows(
        self, int first, int end, const uint32_t* atoms, Weights weights, uint32_t* rows
    ) noexcept nogil:
        """Write where the rows of templates `first` to `end` start, and return how many.

        A last multiplication mixes the key into its high bits, which pick the row.
        """
        cdef const Template* template = self.templates.data() + first
        cdef int i, n_rows = end - first, shift = 64 - weights.bits
        cdef uint64_t key
        for i in range(n_rows):
            key = (
                template.seed
                + atoms[template.atoms[0]] * multiplier_at(0)
                + atoms[template.atoms[1]] * multiplier_at(1)
                + atoms[template.atoms[2]] * multiplier_at(2)
            )
            if template.n_atoms > 3:
                key += (
                    atoms[template.atoms[3]] * multiplier_at(3)
                    + atoms[template.atoms[4]] * multiplier_at(4)
                    + atoms[template.atoms[5]] * multiplier_at(5)
                )
            rows[i] = key * (template.seed | 1) >> shift
            template += 1
        if weights.drop_below:
            n_rows = 0
            for i in range(end - first):
                rows[n_rows] = rows[i]
                n_rows += is_kept(weights, rows[i])
        return n_rows

    cdef Group group_of(self, int sources) noexcept nogil:
        """The templates that read just the sources in this mask. There may be none."""
        cdef Group group
        cdef int i, mask
        for group in self.groups:
            mask = 0
            for i in range(group.n_sources):
                mask |= 1 << group.sources[i]
            if mask == sources:
                return group
        group.first = group.end = group.n_sources = 0
        return group


cdef class StateReader:
    cdef void read_keys(self, const void* state, uint64_t* keys) noexcept nogil:
        pass

    cdef void read_atoms(self, const void* state, uint32_t* atoms) noexcept nogil:
        pass


@cython.final
cdef class RowScorer:
    """features.pxd explains the memo."""

    def __init__(
        self,
        Templates templates not None,
        Weights weights not None,
        StateReader reader not None,
        int n_classes,
    ):
        if not 0 < n_classes <= MAX_ROW_WIDTH:
            raise ValueError(f"A model has 1 to {MAX_ROW_WIDTH} classes, not {n_classes}.")
        self.templates, self.weights, self.reader = templates, weights, reader
        self.width = (n_classes + ROW_LANES - 1) // ROW_LANES * ROW_LANES
        self.atoms.resize(templates.n_atoms)
        self.rows.resize(len(templates))
        self.slots.resize(1 << MEMO_SLOT_BITS)

    cdef int score_states(self, const void** states, int n_states) except -1 nogil:
        """Afterwards `row(i)` has the class scores of `states[i]`.

        All new rows are asked for before any is read, so that their cache misses overlap.
        """
        cdef int i, width = self.width
        cdef int n_groups = self.templates.groups.size()
        self.make_room(n_states)
        for i in range(n_states):
            self.request(states[i], &self.entries_used[i * n_groups])
        for pending in self.pending:
            self.weights.sum_rows(
                &self.rows[pending.first_row],
                pending.n_rows,
                width,
                &self.entry_sums[pending.offset],
            )
        for i in range(n_states):
            add_sums(
                self.entry_sums.data(),
                &self.entries_used[i * n_groups],
                n_groups,
                width,
                &self.totals[i * width],
            )
        return 0

    cdef int make_room(self, int n_states) except -1 nogil:
        """The memo forgets only here, between batches, when no state points into it."""
        cdef size_t n_requests = n_states * self.templates.groups.size()
        if self.entries_used.size() < n_requests:
            self.entries_used.resize(n_requests)
            self.totals.resize(n_states * self.width)
            self.rows.resize(n_states * self.templates.templates.size())
            self.pending.reserve(n_requests)
        cdef bint is_full = self.n_entries > min(MEMO_ENTRIES, MEMO_FLOATS // self.width)
        if is_full or self.version != self.weights.version or not self.generation:
            self.forget()
        if self.entry_sums.size() < (self.n_entries + n_requests) * self.width:
            self.entry_sums.resize((self.n_entries + BATCHES_AHEAD * n_requests) * self.width)
        self.pending.clear()
        return 0

    cdef void forget(self) noexcept nogil:
        """A task calls this when its keys come to stand for other atoms."""
        self.version, self.n_entries = self.weights.version, 0
        self.generation = combine(self.generation, 1)

    cdef void request(self, const void* state, uint32_t* entries) noexcept nogil:
        """Find each group's memo entry, and queue the rows of those that are new."""
        cdef uint64_t[MAX_SOURCES] keys = [0, 0, 0, 0, 0, 0, 0, 0]
        cdef uint64_t key
        cdef const Group* group
        cdef Slot* slot
        cdef int i, number
        cdef int item_size = self.weights.item_size
        cdef int row_size = self.width * item_size
        cdef const char* table = self.weights.data
        cdef const uint32_t* rows = self.rows.data()
        cdef bint has_atoms = False
        cdef PendingSum pending = PendingSum(0, 0, 0)
        if not self.pending.empty():
            pending = self.pending.back()
        self.reader.read_keys(state, keys)
        # Each key is mixed with its source's number, so that a group's key can be a plain sum.
        for i in range(MAX_SOURCES):
            keys[i] = combine(combine(0, i), keys[i])
        for number in range(<int>self.templates.groups.size()):
            group = &self.templates.groups[number]
            key = self.generation + number
            for i in range(group.n_sources):
                key += keys[group.sources[i]]
            key *= 0x9E3779B97F4A7C15ULL  # As in `combine`: the high bits now depend on all.
            slot = &self.slots[key >> (64 - MEMO_SLOT_BITS)]
            if slot.key != key:
                if not has_atoms:
                    self.reader.read_atoms(state, self.atoms.data())
                    has_atoms = True
                pending.offset = self.n_entries * self.width
                slot[0] = Slot(key, pending.offset)
                self.n_entries += 1
                pending.first_row += pending.n_rows
                pending.n_rows = self.templates.find_rows(
                    group.first,
                    group.end,
                    self.atoms.data(),
                    self.weights,
                    &self.rows[pending.first_row],
                )
                for i in range(pending.first_row, pending.first_row + pending.n_rows):
                    prefetch_row(table + <size_t>rows[i] * item_size, row_size)
                self.pending.push_back(pending)
            entries[number] = slot.offset

    cdef const float* row(self, int state_number) noexcept nogil:
        return &self.totals[state_number * self.width]

    cdef int add_features(
        self, const void* state, const int* columns, int n_columns, Delta delta, float amount
    ) except -1 nogil:
        """Add `amount` to these columns of every row that `state` reads."""
        cdef int i, column, n_rows
        self.reader.read_atoms(state, self.atoms.data())
        n_rows = self.templates.find_rows(
            0, self.templates.templates.size(), self.atoms.data(), self.weights, self.rows.data()
        )
        for i in range(n_rows):
            for column in range(n_columns):
                delta.add(self.rows[i] + columns[column], amount)
        return 0
