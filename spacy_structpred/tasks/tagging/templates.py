"""The tagger's default templates. The structs in task.pyx explain the atoms."""

FEATURES = [
    "bias",
    "this.{word,form,shape,options,likely}",
    "this.{prefix1,prefix2,prefix3,prefix4,prefix5}",
    "this.{suffix1,suffix2,suffix3,suffix4,suffix5,suffix6}",
    "this.shape + this.{frequency,length,suffix2}",
    "{prev,next}.{word,suffix2,suffix3,options}",
    "{prev2,next2}.word",
    "{next,next2}.likely",
    "this.word + {prev,next}.word",
    "this.word + next.likely_pos",
    "this.options + {prev.word,next.word,next.options}",
    "this.suffix2 + {prev,next}.suffix2",
    "prev.shape + this.shape + next.shape",
    "next.likely_pos + next2.likely_pos + {next3.likely_pos,this.options}",
    "tag1.{full,tag}",
    "tag1.tag + {this.word,this.options,this.suffix2,next.likely_pos}",
    "tag1.tag + tag2.tag",
    "tag1.pos + tag2.pos + this.options",
    "verb.full + tag1.pos",
    "noun.full + this.options",
]

# In their place, for a model with a context model.
CONTEXT_FEATURES = [
    "bias",
    "this.{word,options,suffix2,suffix3}",
    "hint.tag + hint.tag_lead",
    "hint.tag + hint.tag2 + hint.tag_lead",
    "hint.tag + {hint.label,this.word,this.options,tag1.tag}",
    "hint.label + {this.word,hint.head_tag}",
    "this.word + {prev.word,next.word,hint.next_tag}",
    "tag1.full",
    "verb.full + tag1.pos",
    "noun.full + this.options",
]

# Added to the defaults for a model with word classes.
CLASS_FEATURES = [
    "{prev,this,next}.{class,subclass}",
    "this.class + {this.suffix2,this.shape,tag1.tag,next.class}",
]
