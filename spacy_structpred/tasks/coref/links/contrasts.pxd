# How well each candidate suits an anaphor, compared with the nouns just before that.
# A perceptron learns more from "another fits better" than from two fits that it must subtract.
from spacy_structpred.hashing cimport agree
from spacy_structpred.tasks.coref.links.guide cimport Candidate
from spacy_structpred.tasks.coref.mentions.description cimport (
    FEMALE,
    GROUP,
    LOGIT,
    MALE,
    NAME,
    NOUN_PHRASE,
    PERSON,
    PRONOUN,
    SEVERAL,
    SOMEONE,
    THING,
    Mention,
    Mentions,
    product,
)
from spacy_structpred.tasks.coref.mentions.tree cimport COMPOUND, IS_SURE, ORGANIZATION_NAME


cdef enum Contrast:
    NO_CONTRAST
    # For `it` and `they`, by the noun's affinity for the pronoun's slot
    FITS_BEST
    FITS_AS_WELL
    FITS_WORSE
    FITS_FAR_WORSE
    # For `he` and `she`
    HAS_THE_GENDER
    MAY_HAVE_THE_GENDER
    IS_LESS_SURE  # Than another, which has the gender.
    LEANS_AWAY
    # For a name, where `they` or a noun that is new to the text may stand for it
    MAY_BE_FIRM
    NEAREST_NAME
    FURTHER_NAME


cdef inline void contrast(Mentions mentions, int number, Candidate* links, int n) noexcept nogil:
    cdef const Mention* items = mentions.items.data()
    cdef const Mention* own = &items[number]
    if own.atoms.kind == NOUN_PHRASE and own.is_definite and not own.atoms.seen:
        contrast_names(items, own, links, n)
    elif own.person == 3 and own.referents in (MALE, FEMALE):
        contrast_genders(items, own, links, n)
    elif own.person == 3:
        contrast_fits(items, own, links, n)
        if own.referents == SOMEONE | SEVERAL:
            mark_firm(items, own, links, n)


cdef inline bint is_near_noun(const Mention* anaphor, const Mention* noun) noexcept nogil:
    if noun.atoms.kind == PRONOUN or noun.atoms.function == COMPOUND:
        return False
    return anaphor.sentence - noun.sentence <= 1


cdef inline void contrast_genders(
    const Mention* items, const Mention* pronoun, Candidate* links, int n_links
) noexcept nogil:
    cdef const Mention* other
    cdef bint may_be_thing, has_sure_rival = False
    cdef int i
    for i in range(n_links):
        other = &items[links[i].antecedent]
        # A boat may be `she`, but is no rival to a woman.
        may_be_thing = other.atoms.kind == NOUN_PHRASE and other.referents & THING
        if other.referents & PERSON == pronoun.referents and not may_be_thing:
            links[i].contrast = HAS_THE_GENDER
            has_sure_rival |= links[i].rank != 0 and is_near_noun(pronoun, other)
    for i in range(n_links):
        leaning = agree(items[links[i].antecedent].atoms.leaning, pronoun.referents)
        if links[i].contrast or leaning == 2:
            links[i].contrast = HAS_THE_GENDER
        elif leaning:
            links[i].contrast = LEANS_AWAY
        else:
            links[i].contrast = IS_LESS_SURE if has_sure_rival else MAY_HAVE_THE_GENDER


cdef inline void contrast_fits(
    const Mention* items, const Mention* pronoun, Candidate* links, int n_links
) noexcept nogil:
    cdef const Mention* other
    cdef int i, fit, lead, best = -100 * LOGIT, second = best
    for i in range(n_links):
        other = &items[links[i].antecedent]
        if links[i].rank and is_near_noun(pronoun, other):
            fit = product(pronoun, other)
            best, second = max(best, fit), max(second, min(best, fit))
    for i in range(n_links):
        other = &items[links[i].antecedent]
        fit = 0 if other.atoms.kind == PRONOUN else product(pronoun, other)
        if fit:
            lead = fit - (second if fit == best else best)
            links[i].contrast = FITS_BEST + (lead < LOGIT) + (lead < -LOGIT) + (lead < -2 * LOGIT)


cdef inline void mark_firm(
    const Mention* items, const Mention* they, Candidate* links, int n_links
) noexcept nogil:
    """As in "I wrote to Lumex. They never answered", where nothing nearer suits the pronoun."""
    cdef const Mention* name
    cdef int i
    for i in range(n_links):
        name = &items[links[i].antecedent]
        if links[i].rank and name.atoms.function != COMPOUND:
            if is_near_name(they, name) and name.referents & GROUP == GROUP:
                if name.atoms.name_type & ~IS_SURE <= ORGANIZATION_NAME:
                    links[i].contrast = MAY_BE_FIRM
            return


cdef inline void contrast_names(
    const Mention* items, const Mention* noun, Candidate* links, int n_links
) noexcept nogil:
    """As in "Lumex grew. The firm hired"."""
    cdef const Mention* name
    cdef int i, rank = NEAREST_NAME
    for i in range(n_links):
        name = &items[links[i].antecedent]
        if is_near_name(noun, name) and name.referents & noun.referents and name.end < noun.start:
            links[i].contrast, rank = rank, FURTHER_NAME


cdef inline bint is_near_name(const Mention* anaphor, const Mention* name) noexcept nogil:
    return name.atoms.kind == NAME and is_near_noun(anaphor, name)
