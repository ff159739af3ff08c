"""The disfluency detector's default templates. The reader's structs explain the atoms."""

FEATURES = [
    "bias",
    "since_filler",
    "is_verbatim + {this.word,this.is_cut,this.near_echo,stretch.copy,stretch.n_lost}",
    "is_verbatim + this.word + next.word",
    # The word, and its echo
    "this.word",
    "this.word + {prev.word,next.word,this.after,this.echo,this.near_echo,since_filler}",
    "prev.word + this.word + next.word",
    "prev.after + this.word + next.word + next.after",
    "this.word + next.word + next2.word",
    "prev.word + this.word + this.after",
    "this.echo + this.echo_length + {this.before_filler,this.after,this.source,since_filler}",
    "this.near_echo + this.length + {this.shape,this.is_cut}",
    "this.is_cut + this.after + this.is_quoted",
    "this.length + prev.length + next.length",
    "this.echo + next.echo + next.near_echo + prev.echo",
    # The stretch, as a copy of what follows
    "stretch.copy",
    "stretch.copy + {first.word,this.word,this.after,since_filler,stretch.marks}",
    "stretch.copy + this.before_filler + this.is_filler",
    "stretch.length + stretch.n_lost + stretch.shift + {stretch.last_copy,this.is_quoted}",
    "stretch.length + first.echo + first.echo_length",
    "stretch.length + first.word + next.word",
    "stretch.first_copy + stretch.n_lost + this.word",
    # What is left without it
    "kept.word + next.word",
    "kept.word + first.word + stretch.first_copy",
    "follows_gap + stretch.copy",
    "follows_gap + this.word",
]

# Added for a model with a context model.
CONTEXT_FEATURES = [
    "this.tags + next.tags + {prev.tags,next2.tag,this.before_filler,this.after}",
    "this.label + this.head + {this.word,this.tag,this.echo}",
    "this.label + next.label + {this.tag,this.mark}",
    "this.mark + next.boundary + {this.tags,this.word}",
    "prev.mark + this.word + next.mark",
    "this.tag + this.tag_echo + this.echo + this.near_echo",
    "this.tags + next.word",
    "this.word + next.tag",
    "stretch.copy + {this.tags,this.label,first.label,first.tag}",
    "stretch.copy + this.mark + next.boundary",
    "stretch.first_copy + stretch.n_lost + this.tags + next.tag",
    "stretch.first_copy + stretch.length + first.label + next.label",
    "stretch.length + first.tags + this.tags + next.tags",
    "stretch.length + stretch.shift + first.boundary + this.tag",
    "is_verbatim + stretch.first_copy + {this.mark,this.tag,next.boundary}",
    "kept.tags + next.tags + {this.tags,first.tags}",
]
