"""Which kind of statement the English wordings find in a sentence."""

from functools import lru_cache

from limbica.language import cues
from limbica.language.learning.classifier import LIKELY, classify
from limbica.language.learning.kinds import LONGEST_FACT, Statement
from limbica.language.learning.wordings import facts, plans, preferences, rules, shared
from limbica.language.shorthand import spelled_out


@lru_cache(maxsize=256)
def worded(sentence: str, heading: str) -> Statement | None:
    """The statement that one of the English wordings finds in a sentence."""
    spelled = spelled_out(sentence)

    def says(*wordings: cues.Cue) -> bool:
        for cue in wordings:
            match = cue.search(spelled)
            if match and not shared.NOT_MEANT(spelled[: match.start() + 1]):
                return True
        return False

    headed = f"{heading} {spelled}"
    everywhere = rules.EVERYWHERE(headed)
    is_short = len(sentence) <= LONGEST_FACT
    is_calm = is_short and not shared.TROUBLE(spelled)
    if says(plans.THREAD):
        return Statement("thread", sentence)
    is_change = says(rules.FROM_NOW_ON)
    if not rules.FOR_NOW(sentence):
        is_standing = everywhere or rules.SCOPED(headed) or rules.EMPHASIS(headed)
        is_standing |= rules.LISTS_RULES(heading)
        is_order = is_standing and says(rules.ORDER) and not says(preferences.PREFERENCE)
        is_order |= is_change and not rules.REPORT(spelled)
        is_order |= everywhere and ":" in sentence
        if is_order or says(rules.RULE, rules.LASTING) or (is_calm and says(rules.NORM)):
            return Statement("rule", sentence, everywhere=everywhere)
        if says(preferences.PREFERENCE):
            return Statement("preference", sentence, everywhere=everywhere)
        if is_short and (says(rules.GENERAL_BAN) or _names_a_tool(sentence)):
            return Statement("rule", sentence)
    if is_short and says(plans.DECISION):
        return Statement("decision", sentence)
    stated = (facts.HOME_OR_WORK, facts.FACT, facts.WHO_DOES_WHAT, facts.ASKS_TO_KEEP)
    if is_change or (is_short and says(*stated)) or (is_calm and says(facts.SETUP)):
        return Statement("fact", sentence)
    if classify(sentence).fact > LIKELY and is_calm and says(facts.ABOUT_ONESELF):
        return Statement("fact", sentence)
    return None


def _names_a_tool(sentence: str) -> bool:
    """ "Use uv" is meant to last. "Use red" is not."""
    match = rules.TOOL_CHOICE.pattern.search(sentence)
    if not match or shared.NOT_MEANT(sentence[: match.start() + 1]):
        return False
    return any(word.strip(".,") in cues.TOOLS for word in match[0].casefold().split())
