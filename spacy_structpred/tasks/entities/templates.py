"""The entity recogniser's default templates. The reader's structs explain the atoms."""

FEATURES = [
    "bias",
    "this.{word,prefix3,suffix3}",
    "this.shape + this.suffix4",
    "this.form + this.among_capitals",
    "{prev,next}.word",
    "this.word + {prev,next}.word",
    "prev.shape + this.shape + next.shape",
    "move1 + this.word",
    "move1 + this.shape + this.among_capitals",
    "span.name",
    "span.length + span.{first_word,word_before}",
]

# Added for a model without a context model.
PLAIN_FEATURES = [
    "this.shape + this.{length,suffix2}",
    "{prev2,next2}.word",
    "this.shape + next.shape + next2.shape",
    "this.shape + {prev,next}.word",
    "move1 + next.word",
]

# Added for a model with one.
CONTEXT_FEATURES = [
    "{this,next}.entity_odds",
    "this.entity + move1",
    "this.entity + this.shape + this.among_capitals",
    "prev.entity + this.entity + next.entity",
    "this.case_odds + this.shape",
    "prev.case + this.case + next.case + this.shape",
    "this.tag + next.tag + this.head",
    "this.label + this.head + next.label + next.head",
    "this.label + this.head_word",
    "move1 + this.boundary",
]

# Added for a model with word classes.
CLASS_FEATURES = [
    "this.subclass + {this.shape,this.entity,move1}",
    "{prev,next}.subclass",
    "this.class + next.class + this.shape",
]
