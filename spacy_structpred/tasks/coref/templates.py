"""The default templates of coreference. docs/features.md explains the atoms."""

from collections.abc import Iterable

from spacy_structpred.templates import parse_templates

EDGE_FEATURES = [
    "variant + {head.pos,inner.label,outer.label,inside.word,outside.word,length}",
    "variant + inner.label + {outer.label,head.pos,has_copula,inner.word,inside.tag}",
    "variant + outer.label + {head.pos,has_copula,outer.word,outside.tag}",
    "variant + inside.tag + {outside.tag,outside.label}",
    "variant + inside.word + in_quotes + excluded",
    "side + {included,excluded} + has_copula",
    "side + head.label + inner.label + outer.label",
    "side + head.word + inner.label",
    "side + inside.label + outside.label + entity",
    "variant + cuts_pair + keeps_pair + head.pos",
    "variant + inner.label + keeps_pair",
    "variant + outer.label + cuts_pair + outside.pos",
]

FILTER_FEATURES = [
    "m.{type,form,head,frame,length}",
    "m.form + m.{label,path,governor,prev,next,next_tag,clause,in_quotes}",
    "m.type + m.repeats + m.{seen,label,length}",
    "m.head + m.{label,determiner,marker}",
]

FEATURES = [
    # The anaphor alone: how likely it is to start a cluster
    "m.{type,form,head,first,frame,length,string}",
    "m.form + {genre,m.label,m.path,m.governor,m.prev,m.next,m.next_tag,m.clause,m.place}",
    "m.form + m.{seen,length,marker,in_quotes}",
    "m.kind + m.{frame,suffix,shape,entity}",
    "m.head + m.determiner",
    # Without the mentions' types, for those that are rare
    "{distance,sentences,match,agreement,rank,nested,route,speakers}",
    "a.{type,form,label,path,length,head,first,frame,repeats}",
    "match + {overlap,contains,names,numerals,a.type,a.label,m.label}",
    "m.kind + a.kind + {agreement,parallel,quotes,contains}",
    # Distance
    "m.type + {distance,sentences}",
    "m.kind + a.kind + distance + sentences",
    "m.type + a.kind + rank",
    "m.kind + a.label + rank + sentences",
    # Strings
    "m.type + a.type + match",
    "m.kind + a.kind + match + {sentences,distance,a.length,m.length,numerals}",
    "m.kind + a.kind + match + overlap + contains",
    "m.kind + a.kind + match + names",
    "m.type + match + overlap",
    "m.head + {a.head,match}",
    "m.kind + match + a.{frame,first}",
    "m.frame + match + overlap",
    # Agreement
    "m.form + a.form",
    "m.type + a.{head,usage,suffix,entity}",
    "m.type + a.kind + agreement",
    "m.kind + a.shape + m.gender",
    # Syntax
    "m.type + a.{label,path,governor,repeats,length,marker}",
    "m.kind + a.{prev,next,next_tag,place}",
    "m.kind + a.kind + m.label + a.label + match",
    "m.kind + match + parallel + sentences",
    "m.form + route",
    "m.kind + a.kind + route + nested",
    "m.type + nested + a.kind",
    "m.kind + a.form + a.{label,next}",
    # Who is speaking
    "m.type + a.type + {speakers,quotes,genre}",
    "m.type + a.type + sentences",
    "m.person + quotes + a.governor",
    "m.type + a.kind + speech + sentences",
    # What is known of the words
    "m.sort + m.{kind,name_type}",
    "m.kind + m.{sense,fame}",
    "m.kind + a.kind + m.sort + a.sort",
    "m.type + a.{sense,name_type,leaning,fame}",
    "m.type + subject_rank + sentences",
    "m.type + a.sort + rank",
    "m.kind + a.kind + match + characters",
    "m.sense + {a.sense,a.name_type} + match",
    "m.head + a.name_type",
    "m.form + m.ahead",
    "m.ahead + is_ahead + a.kind",
    # What one scheme of partial annotation links and others do not
    "scheme + m.type + m.seen",
    "scheme + m.type + a.type + match",
    # The antecedent's cluster
    "m.type + cluster.{size,shape,pronoun,first_type}",
    "m.kind + cluster.size + cluster.{start,distance}",
    "m.type + cluster.distance + cluster.is_latest",
    "m.type + cluster.genders + cluster.numbers + cluster.persons",
    "m.type + cluster.pronoun + cluster.speakers",
    "m.kind + match + cluster.has_head + cluster.names + cluster.first_match",
    "m.kind + cluster.latest_path + cluster.sentences",
    "m.form + cluster.{first_head,grand_form}",
    "m.head + cluster.grand_head",
    "m.type + cluster.{salience,subject,noun_distance}",
    "m.type + cluster.referents + cluster.is_named",
    "m.ahead + cluster.is_ahead",
]


def local_templates(lines: Iterable[str]) -> list[str]:
    """Those that ask nothing of a cluster."""
    templates = parse_templates(lines)
    return [str(t) for t in templates if not any(atom.startswith("cluster.") for atom in t.atoms)]
