"""Keep what the writer says in their own voice: no code, logs, quotes or jargon."""

import re

from limbica.language.pasted import Origin, own_words
from limbica.language.prose import sentences

_LONGEST = 6000  # People put their own words before and after what they paste.
_PASSAGE_WORDS = 35  # The comments that the weights were trained on are at most this long.

_NOT_PROSE_SPAN = re.compile(
    r"""`[^`\n]*` | "[^"\n]{1,400}" | “[^”\n]{1,400}” | «[^»\n]{1,400}»
      | (?<![\w'])['‘](?:[^'’\n]|['’](?=\w)){1,200}['’](?!\w)
      | (?<!\S)(?: \S*://\S+ | --?[a-z][\w-]* | [@$]\w+ | [~.]{0,2}/[\w.-]+/\S* )
      | (?<![\w./\\])(?:
            [\w./\\]*[^\W_](?:_|::|->)[^\W_]\S* | [\w.]+\((?:\)|[^\s()]+\))
          | [a-z]{2,}[A-Z][a-z]\w* | (?:[A-Z][a-z]+){2,}\w*
          | [\w/\\-]+\.(?:py|[jt]sx?|rs|go|java|rb|cpp|[ch]|sh|json|ya?ml|toml|md|txt|log)\b
        )""",
    re.VERBOSE,
)
# Most prose holds none of these, and is spared the slower pattern above.
_SPAN_HINT = re.compile(r"""[`"“«‘_/@$(:>]|[a-z][A-Z]|\.[a-z]|\B['-]""")

# Words that sound like feelings, in the senses that programmers and good manners give them.
_JARGON = re.compile(
    r"""\b(?:
        (?:happy|sad|unhappy)[ -](?:path|case|flow|eyeballs)s?
      | (?:bad|good|best|worst)[ -](?:request|gateway|input|value|data|commit|state|practice|case
                                    |effort|match|fit|first\ issue|way|place|approach|option)s?
      | (?:dumb|stupid|smart|pretty|ugly|nice|cool|fancy)[ -]
        (?:terminal|pipe|pointer|print\w*|quote|url|value|level|down|name)s?
      | thank(?:s|[ -]you)\ (?:in\ advance|page|screen|to(?!\ (?:you|all|every)))
      | no,?\ thanks | thanks\ for\ nothing
      | (?:happy|glad)\ to\ (?!hear|see|know|be|have|meet|report|say) | happy\ with\ either
      | (?:^|(?<=[.!?,]\ ))sorry(?=,|\ (?:for\ the|about|if|i|but)\b) | be\ careful | feel\ free
      | nice[ -]to[ -]have | my\ bad | fun\ fact | just\ curious | out\ of\ curiosity
      | afraid(?<=m\ afraid)
        (?=\ (?:that|this|the|it|you|there|not|(?:i|we)\ (?:can|do)(?:not|n?'?t))\b)
      | (?:doesn'?t|need\ to|have\ to)\ (?:worry|care) | tak(?:es?|en|ing)\ care\ of
      | ^(?:great|perfect|nice|good|cool|awesome|excellent)(?=[,.]?\ (?:now|then|next|let'?s)\b)
      | (?:write|compose|draft)\ (?:me\ )?an?\ \w+
      | garbage[ -]collect\w* | code\ smells? | pain\ points? | shut\ ?down
      | (?:the\ \w+|it|process|server)\ (?:dies|died|panics|panicked)
      | (?:kernel|a|the|will|would|to)\ panic(?!\ attack)
      | kill(?:s|ed|er|ing)? | dead | die | dying | fatal | abort\w* | zombies? | orphan\w*
      | dirty | dummy | starv\w+ | poison\w* | corrupt\w* | crash\w* | destroy\w* | blame
      | attack(?<!panic\ attack)(?:s|ers?)? | broken | hang(?:s|ing)? | nuke[ds]? | threat
      | exploit\w* | dangerous | unsafe | missing | fail(?:s|ed|ing|ures?)? | lazy | greedy
      | illegal | offending
    )\b""",
    re.VERBOSE,
)


def spoken(text: str) -> str:
    """The writer's own prose, without the paths, names and quotations in it."""
    prose = _typed(text)
    return _NOT_PROSE_SPAN.sub(" ", prose) if _SPAN_HINT.search(prose) else prose


def passages(text: str) -> list[str]:
    """The writer's own prose, in runs of whole sentences."""
    prose = spoken(text)
    if prose.count(" ") < _PASSAGE_WORDS:
        return [prose] if prose.strip() else []
    runs: list[list[str]] = []
    for sentence in sentences(prose):
        words = sentence.split()
        if runs and len(runs[-1]) + len(words) <= _PASSAGE_WORDS:
            runs[-1] += words
        else:
            runs += [words[at : at + _PASSAGE_WORDS] for at in range(0, len(words), _PASSAGE_WORDS)]
    return [" ".join(run) for run in runs]


def own_lines(text: str) -> list[str]:
    """The lines of prose as they were written, but without the code in them."""
    lines = filter(str.strip, _typed(text).split("\n"))
    # A line may end with what announced a paste, as in "It broke. Error:".
    return [re.sub(r"`[^`]*`?", "…", re.sub(r"(?<=[.!?]) [^.!?]*:$", "", line)) for line in lines]


def _typed(text: str) -> str:
    text = own_words(text, Origin.PROBABLY_TYPED)
    if len(text) <= _LONGEST:
        return text
    head, tail = text[: _LONGEST // 2], text[-_LONGEST // 2 :]
    return head + "\n" + (tail.partition("\n")[2] or tail)


def plain_words(passage: str) -> str:
    """A passage in lower case and without jargon, as the weights and the rules read it."""
    return _JARGON.sub("x ", passage.lower().replace("’", "'"))
