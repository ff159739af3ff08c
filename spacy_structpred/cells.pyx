"""Score options by single weights, for the tasks whose moves are no fixed set."""

cimport cython
from libc.string cimport memset

from spacy_structpred.features cimport Template
from spacy_structpred.template_places cimport multiplier_at
from spacy_structpred.weights cimport AveragedWeights


@cython.final
cdef class CellScorer:
    """It is for the templates `first` to `end`. The first `n_fixed` atoms are the fixed ones."""

    def __init__(
        self,
        Templates templates not None,
        Weights weights not None,
        int first,
        int end,
        int n_fixed=0,
    ):
        if not 0 <= first <= end <= <int>templates.templates.size():
            raise ValueError("There are no such templates.")
        self.templates, self.weights, self.first, self.end = templates, weights, first, end
        if isinstance(weights, AveragedWeights):
            self.levels, self.scale = <const int8_t*>weights.data, (<AveragedWeights>weights).scale
            self.compile(n_fixed)
        else:
            self.cells.resize(end - first)

    cdef int compile(self, int n_fixed) except -1:
        cdef const Template* template
        cdef int i, size, place
        self.terms.resize(self.end - self.first)
        self.fixed_parts.reserve(2 * self.terms.size())
        for i in range(self.first, self.end):
            for size in range(n_varying(&self.templates.templates[i], n_fixed), MAX_ATOMS):
                self.ends[size + 1] += 1
        # So far `ends` has where each size starts. It grows as the places are taken.
        for i in range(self.first, self.end):
            template = &self.templates.templates[i]
            size = n_varying(template, n_fixed)
            place = self.ends[size]
            self.ends[size] += 1
            multiply_out(template, n_fixed, place, &self.terms[place], self.fixed_parts)
        return 0

    cdef void fix(self, const uint32_t* atoms) noexcept nogil:
        cdef Term* terms = self.terms.data()
        cdef size_t i
        for i in range(self.terms.size()):
            terms[i].base = terms[i].seed
        for part in self.fixed_parts:
            terms[part.term].base += atoms[part.atom] * part.factor

    cdef float score(self, const uint32_t* atoms) noexcept nogil:
        cdef uint32_t* cells = self.cells.data()
        if not self.levels:
            n_cells = self.templates.find_rows(self.first, self.end, atoms, self.weights, cells)
            return self.weights.sum_cells(cells, n_cells)
        return self.scale * (
            sum_terms(self, 0, self.ends[1], 1, atoms)
            + sum_terms(self, self.ends[1], self.ends[2], 2, atoms)
            + sum_terms(self, self.ends[2], self.ends[3], 3, atoms)
            + sum_terms(self, self.ends[3], self.ends[MAX_ATOMS], MAX_ATOMS, atoms)
        )


cdef inline int n_varying(const Template* template, int n_fixed) noexcept:
    cdef int i, count = 0
    for i in range(template.n_atoms):
        count += template.atoms[i] >= n_fixed
    return count


cdef int multiply_out(
    const Template* template, int n_fixed, int number, Term* term, vector[FixedPart]& fixed_parts
) except -1:
    """As in `find_rows`, the atoms repeat to fill three places, or else six."""
    cdef uint64_t factor, mixer = template.seed | 1
    cdef int i, place, size = 0, n_places = 3 if template.n_atoms <= 3 else MAX_ATOMS
    memset(term, 0, sizeof(Term))
    term.base = term.seed = template.seed * mixer
    for i in range(template.n_atoms):
        factor, place = 0, i
        while place < n_places:
            factor += multiplier_at(place) * mixer
            place += template.n_atoms
        if template.atoms[i] < n_fixed:
            fixed_parts.push_back(FixedPart(factor, number, template.atoms[i]))
        else:
            term.factors[size], term.atoms[size] = factor, template.atoms[i]
            size += 1
    return 0


cdef inline int sum_terms(
    CellScorer scorer, int first, int end, int size, const uint32_t* atoms
) noexcept nogil:
    """`size` is a constant in each call, so that the inner loop is unrolled."""
    cdef const Term* terms = scorer.terms.data()
    cdef int i, j, total = 0, shift = 64 - scorer.weights.bits
    cdef uint64_t key
    for i in range(first, end):
        key = terms[i].base
        for j in range(size):
            key += atoms[terms[i].atoms[j]] * terms[i].factors[j]
        total += scorer.levels[key >> shift]
    return total
