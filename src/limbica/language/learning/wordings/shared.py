"""Pieces of the other wordings, and what makes any sentence no statement."""

from limbica.language.cues import Cue

# The start of a clause, with the words that lead into one.
START = (
    r"(?:^|^(?:in|under) \S+ |[,;:!—–] +| - |\b(?:and|but|so|please) +)"
    r"(?:(?:ok(?:ay)?|no|nope|yes|hey|also|and|but|so|please|pls|btw|fyi|again|oh|just|"
    r"remember|important|dude|kindly|honestly|right|fine|well)\b\W+)*"
)
ADVERBS = (
    r"(?:(?:\w+ly|much|just|also|always|still|do|have always|kinda|kind of|would|tend to|"
    r"try to|far) )*"
)
# What an order or a liking is about, when that is only the thing in hand.
THIS = (
    r"(?! +(?:it|this|that|these|those|them|you|your|him|her|what|how|where|the (?:way|idea|new|"
    r"first|second|last|look|one|other)|\d)\b)(?=\W+\w)"
)
NOT_HABITS = (
    r"(?!(?:mind|thought|heard|seen|been|had|got|knew|said|saw|did|done|made|met|told|went|"
    r"\w+[^e]ed|need|happens?|works|gets|fails|finishes|returns|know|remember|forget|understand|"
    r"seem|get|have|end|mix|wonder)\b)"
)
# A sentence with one of these reports trouble, whatever its form.
TROUBLE = Cue(
    r"\b(?:fail(?:s|ing|ed)?|crash\w*|broken?|errors?|bugs?|wrong|blank|blurry|stuck|hang(?:s|"
    r"ing)?|freez\w+|slow(?:er)?|undefined|null|off by|down|red|just \w+ed|looks?|seems?|"
    r"right now)\b"
)
# The opening of an order for some piece of work.
TASK = Cue(
    r"^\W*(?:(?:ok(?:ay)?|also|and|now|next|then|please|so|anyway)\b\W*)*(?:now|next|also|let's|"
    r"add|fix|make|write|create|build|run|remove|delete|rename|update|change|check|show|give|find|"
    r"look|try|start|go|continue|carry|open|commit|push|implement|refactor|explain|help|tell|set|"
    r"move|revert|swap|list|convert|I need|I want|I'd like|thanks?|sorry|here)\b"
)

ROLE_PLAY = Cue(r"^\W*(?:let'?s (?:\w+ ){0,2})?(?:pretend|act as|role[- ]?play)\b")
# Words that are not the user's own standing view, when they come before the statement.
NOT_MEANT = Cue(
    r"\b(?:(?<!I )(?<!I've )(?<!we )(?:says?|said)|saying|claims?|told (?:me|us)|tells|wrote|"
    r"thinks|according to|recommends?|suggests?|I read|I heard|apparently|if|suppose|imagine|"
    r"pretend|as if|whether|act as|role-?play|for example|e\.g|such as|why|(?:write|draft|"
    r"compose) (?:me )?an? \w+|used to|tell (?:him|her|them))\b"
)
