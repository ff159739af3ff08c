"""The templates of speakers. options.pxd and task.pyx explain the atoms."""

_SIGNS = "{speaks,acts,appears,called,pronoun,talked_of,seen}"

FEATURES = [
    # Who the figure is in the whole text
    "who.{standing,fame,fame_rank,talk,presence}",
    "who.standing + who.{fame,talk}",
    "turn.tag + who.standing + who.gender",
    # Whether it is there
    f"{_SIGNS}.{{words_back,words_ahead,rank,in_talk,near_rank}}",
    "{speaks,called,acts}.{back,ahead}",
    "{speaks,seen}.{near,rank_ahead}",
    "turn.tag + {speaks,acts,pronoun,seen}.rank",
    "turn.pause + {acts,seen}.rank",
    "speaks.back + speaks.ahead",
    "seen.in_talk + talked_of.in_talk",
    "talked_of.back + seen.back",
    # What the turn and its neighbours say of it
    "cue.{tag,hearer,call,topic,opener,closer,after,lead,lead_opener,patient}",
    "turn.tag + cue.{opener,closer,after,lead,lead_opener}",
    "cue.tag + {turn.pause,who.standing,turn.is_dialogue}",
    "cue.lead + turn.is_dialogue + turn.tag",
    "cue.opener + cue.closer",
    "cue.lead + cue.lead_opener",
    "prev_cue.{hearer,call,tag} + turn.pause",
    "next_cue.{hearer,call,tag} + next.pause",
    "prev_cue.{call,topic,patient,after,closer}",
    "next_cue.{call,topic,patient,closer,lead,lead_opener}",
    "{prev2_cue,next2_cue}.{tag,call}",
    "who.{role,governor,next_role,next_governor}",
    "who.role + turn.lead_in",
    "who.{wording,wording_rank,calls_so}",
    "cue.tag + turn.{tag_word,tag_sort}",
    "cue.tag + turn.tag_sort + who.{standing,talk}",
    "turn.tag_word + who.standing",
    # The course of the conversation
    "course.rank",
    "course.rank + turn.tag + turn.{pause,is_dialogue,joins}",
    "course.rank + turn.tag + course.{run,party,in_talk,ago}",
    "course.rank + turn.pause + turn.is_dialogue",
    "course.rank + {turn.verb,turn.first,turn.lead_in,turn.length,prev.stop,prev.tail,prev.tag}",
    "course.rank + course.{last_is_tag,last_is_called,last_acts}",
    "course.rank + course.{other_is_tag,other_is_called,other_was_called}",
    "course.rank + {cue.lead,cue.closer,cue.tag,prev_cue.call,who.standing}",
    # In a report, a source goes on until another is named.
    "turn.is_report + {course.rank,speaks.rank,speaks.back,speaks.ahead,cue.lead,cue.tag}",
    "turn.is_report + course.rank + turn.pause",
    # How a turn whose tag was hidden differs from one that never had any
    "scheme + turn.is_report + course.rank + turn.tag",
    "scheme + turn.is_report + {who.standing,cue.tag,cue.lead,cue.closer,cue.after,cue.opener}",
]
