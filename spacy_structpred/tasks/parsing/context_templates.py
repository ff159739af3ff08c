"""The default templates of a parser that has a context model, which does the work of many."""

from spacy_structpred.tasks.parsing import templates

FEATURES = [
    "bias",
    # The arcs that the context model expects
    "hint.s0_to_s1 + hint.s0.waits_after",
    "hint.s0_to_s1 + hint.s1_to_s0",
    "hint.s0_to_s1 + {hint.s0.label,hint.s0_to_s2}",
    "hint.s1_to_s0 + {hint.s1.label,hint.s1.waits_before,hint.s1.waits_after,hint.s1.head_after}",
    "hint.s0.label + hint.s0.{waits_after,head_before,head_after,root}",
    "hint.s1.label + hint.s1.{head_before,root}",
    "hint.s0.label + hint.s1.label + {hint.s2.label,hint.b0.label,distance}",
    "hint.b0_to_s0 + hint.b0.label",
    "hint.s0_to_b0 + s0.pos",
    # Words and their dependents
    "{s0,s1,b0}.word",
    "s0.word + s1.word",
    "s0.tag + s1.tag + {s0.word,s1.word,b0.tag,s2.tag,s0.l_roles,marks_between}",
    "s0.pos + s1.stem + s0.marker",
    "s0.pos + s1.pos + s0.l_roles + s1.l_roles",
    "s0.pos + s1.pos + {s1.r_roles,s0.marker,s0.first.word}",
    "s0.tag + b0.{word,tag}",
    "s0.pos + s1.pos + b0.pos + swapped",
    # The edges of a sentence
    "hint.boundary + {hint.next_boundary,b0.word,b0.prev.word,punctuated}",
    "hint.boundary + closed + depth",
    "hint.boundary + length + has_verb",
    "b0.prev.word + b0.word",
    "s0.pos + s1.pos + closed + depth",
    "depth + s0.l_roles + s0.pos + b0.prev.word",
]

LABEL_FEATURES = [
    "bias",
    "hint.dep.label + hint.dep.label2 + hint.dep.label_lead",
    "hint.dep.label + {hint.arc,hint.dep.label_lead,hint.head.label,dep.word,head.word}",
    "direction + dep.{word,tag}",
    "direction + dep.tag + head.tag",
    "direction + dep.pos + head.pos + {hint.dep.label,hint.dep.label2,dep.marker,dep.l_roles}",
    "direction + dep.pos + head.pos + {head.auxiliary,right.role,left.label,left.labels}",
    "direction + dep.pos + head.word + dep.marker",
]

LABELLED_ARC_FEATURES = [
    *templates.LABELLED_ARC_FEATURES,
    "hint.s0.label + hint.s0.{label2,label_lead}",
    "hint.s1.label + hint.s1.{label2,label_lead}",
    "hint.s0.label + hint.s1.label",
]
