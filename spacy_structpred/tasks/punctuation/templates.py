"""The punctuator's default templates. The reader's structs explain the atoms.

Those that read tags or trees cost time and learn nothing if the training text has none.
"""

FEATURES = [
    "bias",
    # Marks
    "this.free_marks + this.pause",
    "{prev,this,next,next2}.word",
    "this.word + {prev,next}.word",
    "next.word + next2.word",
    "prev.word + this.word + next.word",
    "this.word + next.word + next2.word",
    "this.tag + next.tag + {prev,next2}.tag",
    "this.word + next.tag",
    "this.tag + next.word",
    "ending.label + starting.label + {ending.size,starting.size,this.pause}",
    "starting.label + next.word + {starting.size,ending.label}",
    "ending.label + ending.first_word + starting.label",
    "clause.length + {this.word,next.word,starting.label}",
    "clause.word1 + {next.word,starting.label}",
    # Questions
    "this.free_marks + sentence.word1 + sentence.word2",
    "this.free_marks + clause.word1 + clause.word2",
    "sentence.word2 + sentence.word3",
    "main_verb.word + main_verb.{before,after,after_tag}",
    "last_verb.word + last_verb.{before,after,after_tag}",
    "main_verb.after_label + main_verb.{word,before_label,opening_tag}",
    "main_verb.opening_tag + main_verb.before_label",
    "last_verb.after_label + last_verb.opening_tag",
    "this.free_marks + sentence.tag1 + main_verb.after_label",
    # Case
    "this.habit + this.{frequency,tag,label}",
    "this.{suffix3,prefix3} + this.frequency",
    "this.shape + this.length + this.frequency",
    "this.word + {this.tag,head_word,case1}",
    "this.habit + next.habit + case1",
    "this.pos + next.pos + case1 + case2",
]

# Added for a model with a context model.
CONTEXT_FEATURES = [
    "this.mark_odds + this.free_marks",
    "this.mark + {prev.mark,next.mark,this.pause}",
    "this.mark + mark1 + clause.length",
    "this.mark + ending.label + starting.label",
    "next.boundary + this.mark",
    "this.case_odds",
    "this.case + this.{habit,entity,tag}",
    "this.case + next.case + case1",
    "this.entity + next.entity + case1",
]
