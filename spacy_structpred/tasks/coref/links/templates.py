"""The default templates of links. docs/features.md explains the atoms."""

from collections.abc import Iterable

from spacy_structpred.templates import parse_templates

FEATURES = [
    # The anaphor alone: how likely it is to start a cluster
    "m.{type,form,head,first,frame,length,string}",
    "m.form + {genre,m.label,m.path,m.governor,m.prev,m.next,m.next_tag,m.clause,m.place}",
    "m.form + m.{seen,length,marker,in_quotes,ahead}",
    "m.kind + m.{frame,suffix,shape,entity,sense,fame}",
    "m.sort + m.{kind,name_type}",
    "m.head + m.determiner",
    # Without the mentions' types, for those that are rare
    "{match,rank,route,speakers}",
    "a.{form,path,head,repeats}",
    "match + {overlap,names}",
    "m.kind + a.kind + {agreement,parallel}",
    # Distance
    "m.type + {distance,sentences}",
    "m.kind + a.kind + distance + sentences",
    "m.type + a.{kind,sort} + rank",
    "m.kind + a.label + rank + sentences",
    "m.type + subject_rank + sentences",
    # Strings
    "m.type + a.type + match",
    "m.type + a.type + match + sentences",
    "m.kind + a.kind + match + {a.length,numerals,names,characters}",
    "m.kind + a.kind + match + overlap + contains",
    "m.type + match + overlap",
    "m.frame + match + overlap",
    "m.type + a.kind + likeness + sentences",
    # Words, and what is known of them
    "m.head + {a.head,a.kind,a.name_type,match}",
    "m.stem + a.stem",
    "m.sense + a.{sense,name_type} + match",
    # Which nouns do which verbs, and how a candidate compares with its neighbours
    "m.type + fit",
    "m.type + a.kind + kinship",
    "contrast",
    "contrast + {a.kind,a.function,m.function,sentences}",
    "contrast + m.sort + m.frame",
    # Agreement
    "m.form + a.form",
    "m.type + a.{head,usage,sense,name_type,leaning}",
    "m.type + a.kind + agreement",
    "m.kind + a.kind + m.sort + a.sort",
    # Syntax
    "m.type + a.{label,path,governor,repeats,fame,marker}",
    "m.kind + a.next_tag",
    "m.kind + a.kind + m.label + a.label + match",
    "m.kind + match + parallel + sentences",
    "m.form + route",
    "m.kind + a.kind + route + nested",
    "m.type + nested + a.kind",
    "m.kind + a.form + a.label",
    "m.ahead + is_ahead + a.kind",
    "is_ahead",
    # Who is speaking
    "m.type + a.type + {speakers,quotes}",
    "m.type + a.kind + speech + sentences",
    "m.person + quotes + a.governor",
    # What one scheme of partial annotation links and others do not
    "scheme + m.type + m.seen",
    "scheme + m.type + a.type + match",
    # The antecedent's cluster
    "m.type + cluster.{size,pronoun,first_type,salience,subject,noun_distance,fit}",
    "m.kind + cluster.size + cluster.distance",
    "m.type + cluster.distance + cluster.is_latest",
    "m.type + cluster.genders + cluster.numbers + cluster.persons",
    "m.type + cluster.referents + cluster.is_named",
    "m.type + cluster.pronoun + cluster.speakers",
    "m.kind + match + cluster.has_head + cluster.names + cluster.first_match",
    "m.kind + cluster.latest_path + cluster.sentences",
    "m.form + cluster.first_head",
    "m.ahead + cluster.is_ahead",
]

# Added for a text with stems. Its pronouns have grammatical gender, and nothing is known of its
# nouns, so more hangs on the pronoun's own form.
INFLECTED_FEATURES = [
    "m.{ending,base}",
    "m.form + m.{verb,since_dash}",
    "m.type + m.base_seen",
    "m.form + binding",
    "m.form + binding + a.kind + sentences",
    "m.type + binding + a.function",
    "m.type + bases + {a.type,sentences}",
    "m.base + a.kind + bases",
    "m.ending + a.kind",
    "m.form + a.{head,stem,suffix,ending,base,tag,first,verb}",
    "m.form + a.kind + a.agency",
    "m.form + a.kind + {rank,subject_rank} + sentences",
    "m.form + a.form + {sentences,match + likeness}",
    "m.form + match + likeness + sentences",
    "m.form + m.path + a.path",
    "m.tag + a.tag + likeness + names",
    "m.form + a.form + dashes + m.since_dash + a.since_dash",
    "m.type + dashes + {a.type,a.kind + sentences,a.function + a.verb}",
    "m.type + m.verb + a.type + sentences",
    "m.form + cluster.{pronoun,salience,size,latest_form,shape}",
    "m.form + cluster.first_type + cluster.sentences",
    "m.kind + match + cluster.size + cluster.sentences",
    "m.type + match + cluster.distance",
]


def local_templates(lines: Iterable[str]) -> list[str]:
    """Those that ask nothing of a cluster."""
    templates = parse_templates(lines)
    return [str(t) for t in templates if not any(atom.startswith("cluster.") for atom in t.atoms)]
