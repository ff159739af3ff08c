# Two hand-set scores, without which a pipeline that an earlier release saved would change its
# results. Today's models learn them, as the atoms `contrast` and `is_ahead`.
from spacy_structpred.tasks.coref.links.guide cimport Candidate
from spacy_structpred.tasks.coref.mentions.description cimport (
    GROUP, NAME, SEVERAL, SOMEONE, Mention
)
from spacy_structpred.tasks.coref.mentions.tree cimport COMPOUND, IS_SURE, ORGANIZATION_NAME


cdef inline void add_head_starts(
    const Mention* mentions, int anaphor, const Candidate* links, int n_links, float* scores
) noexcept nogil:
    cdef float firm_head_start = 1.25, foretold_head_start = 4, head_start
    cdef const Mention* other
    cdef bint is_nearest = True
    cdef int i
    for i in range(n_links):
        other = &mentions[links[i].antecedent]
        head_start = foretold_head_start * foretells(other, &mentions[anaphor])
        if is_nearest and links[i].rank and other.atoms.function != COMPOUND:
            head_start += firm_head_start * may_be_firm(&mentions[anaphor], other)
            is_nearest = False
        scores[i] += head_start


cdef inline bint may_be_firm(const Mention* they, const Mention* name) noexcept nogil:
    """As in "I wrote to Lumex. They never answered"."""
    return (
        they.referents == SOMEONE | SEVERAL
        and name.atoms.kind == NAME
        and name.referents & GROUP == GROUP
        and name.atoms.name_type & ~IS_SURE <= ORGANIZATION_NAME
        and they.sentence - name.sentence <= 1
    )


cdef inline bint foretells(const Mention* pronoun, const Mention* name) noexcept nogil:
    """As in "When she woke, Nora was alone"."""
    return name.character != 0 and pronoun.character_ahead == name.character
