# Who `I` and `you` are: in narration, in a speaker's turn and inside a quote.
#
# `I` has the *voice* of its speaker, and a cluster has one voice at most. The *teller* of a
# mention is the narrator or the speaker who utters it.
from libc.stdint cimport uint32_t

from spacy_structpred.hashing cimport atom_of
from spacy_structpred.tasks.coref.facts cimport HEARER, SPEAKER
from spacy_structpred.tasks.coref.mentions.description cimport PRONOUN, Mention, differ
from spacy_structpred.tasks.coref.mentions.tree cimport OBJECT, OBLIQUE, SUBJECT, Word


cdef enum:
    NARRATOR = 1  # The voice of all that stands for the narrator of a text without speakers.


# Those of a cluster, or 0.
cdef struct Voices:
    uint32_t voice
    uint32_t teller  # Of its latest third-person pronoun that has one.


cdef inline void find_voice(const Word* head, Mention* mention) noexcept nogil:
    """Inside a quote, `I` and `you` each have a voice of their own, until the speaker is found."""
    if mention.role and head.speech:
        mention.voice = atom_of(head.speech, mention.role)
    elif mention.role == SPEAKER:
        mention.voice = head.speaker


cdef inline uint32_t teller_of(const Mention* mention) noexcept nogil:
    """One above its speaker, so that a narrator has one too. Inside a quote there is none."""
    return 0 if mention.atoms.in_speech else mention.speaker + 1


cdef inline void add_voices(Voices* cluster, const Mention* mention) noexcept nogil:
    cluster.voice = cluster.voice or mention.voice
    if mention.person == 3 and teller_of(mention):
        cluster.teller = teller_of(mention)


cdef inline bint is_quoted_third_person(const Mention* mention) noexcept nogil:
    return mention.person == 3 and mention.atoms.in_speech


cdef inline bint mistakes_narrator(const Mention* mention, const Mention* other) noexcept nogil:
    """The narrator's own words are bound. Only a quote's `he` may join them, by way of a name."""
    if mention.voice == NARRATOR or other.voice != NARRATOR:
        return mention.voice == NARRATOR
    return not (other.atoms.in_speech and other.referents == mention.referents)


cdef inline bint is_somebody_else(const Mention* mention, Voices cluster) noexcept nogil:
    if differ(mention.voice, cluster.voice):
        return True
    if cluster.voice == NARRATOR:
        return not is_quoted_third_person(mention)
    if mention.role and teller_of(mention) and teller_of(mention) == cluster.teller:
        return True  # Whom a speaker has called `she` is not that speaker's `I` or `you`.
    # Nobody is `you` or `she` to herself.
    return (
        mention.atoms.kind == PRONOUN
        and (mention.role == HEARER or mention.person == 3)
        and not mention.atoms.in_speech
        and cluster.voice != 0
        and cluster.voice == mention.speaker
    )


cdef inline bint is_spoken_of(const Mention* noun, const Mention* pronoun) noexcept nogil:
    """In "Paul called, and I told you", Paul is neither. He may be `you` in "Paul, can you"."""
    if not pronoun.role or noun.atoms.kind == PRONOUN or noun.atoms.head == pronoun.speaker:
        return False
    if not teller_of(pronoun) or teller_of(pronoun) != teller_of(noun):
        return False
    return pronoun.role == SPEAKER or noun.atoms.function in (SUBJECT, OBJECT, OBLIQUE)
