"""Marks of a line that blames nobody, or somebody other than the agent, by kind."""

# ruff: noqa: E501 - a phrase is easier to read on one line.

from limbica.language.rebukes.lexicon import DISLIKE, ORDERING, WARMTH
from limbica.language.rebukes.reproaches import START, any_of

_REASSURANCE = (
    r"(?:that's|it's|which is|you're|that is|it is|is|are|totally|all|both|either's) (?:\w+ly )?(?:fine|ok|okay|alright|harmless|understandable|fair)\b(?<!not ok)",
    r"all good\b|no (?:worries|problem|prob|need|rush|biggie|big deal|harm|stress|pressure|blame|hard feelings|complaints?)\b",
    r"not (?:a (?:big deal|problem|complaint|criticism)|urgent|your (?:fault|change|doing|bug|problem)|on you|blaming|complaining|mad|angry|annoyed|upset|criticizing|you\b)",
    r"(?:is|was|do|does)n't (?:your fault|worry|apologi[sz]e|sweat|mind|matter)|never ?mind\b|nvm\b",
    r"(?:couldn't|wouldn't|can't) have known|no way (?:to know|of knowing)|(?:easy|honest|understandable|common) (?:mistake|to (?:miss|fix|undo)|fix|one)",
    r"it happens\b|either way|you (?:don't|didn't|do not|never) (?:have|need) to\b|you(?:'re not| are not| aren't| weren't| were not) (?:wrong|alone)",
    r"feel free|keep (?:that|it)(?=[.!]|$)|no hurry|by mistake, |in advance",
    r"(?<!every )(?:small|tiny|minor|little) (?:thing|nit|fix|tweak|correction|note|slip|typo)|nit\b|fyi\b|heads.up[,:]",
    r"you (?:didn't|did not|haven't) (?:break|broken|do anything wrong|miss anything)|you (?:did nothing wrong|(?:broke|forgot|missed) nothing)|fair enough",
    r"otherwise\b",
)
_SELF_BLAME = (
    r"my (?:own )?(?:fault|bad|mistake|error|typo|part|mind|oversight|apologies)\b|on (?:my|our) (?:side|end)\b|on (?:me|us)(?=[,.!]|$)",
    r"(?<!you're )(?<!you are )(?<!another )(?<!saying )(?<!say )(?<!your )sorry\b(?! doesn't| won't| isn't| but|, but|,? what| for expecting)|(?:wh)?oops\b",
    r"(?:that|it) was me\b|you(?: were|'re| are) (?:\w+ly )?(?:right|correct)\b(?! isn't| won't| doesn't| me\b)",
    r"i(?:'ve| had| have)? (?:\w+ly |just |totally |must have |may have |might have )?(?:messed|screwed|fucked|broken?|forgot|made (?:an? )?(?:error|mistake)|mis(?!sed)\w+|confused|mixed|fat.?fingered|was (?:wrong|unclear|vague|looking|confused)|made a (?:mistake|mess|typo)|should(?:'ve| have) (?:said|mentioned|told|been|specified|explained|warned)|wasn't clear|(?:never|didn't|hadn't) (?:told|tell|gave|give|show\w*|sent) you (?:about|that|the|we|which))\b",
    r"i (?:(?!you)\w+ ){1,3}(?:the wrong|wrong\b|badly)|my guess was|i (?:gave|sent|told) you (?:the |an? |some )?(?:wrong|bad|old|outdated)",
    r"i(?:'m| am| feel) (?:such |so |being )?(?:an? )?(?:idiot|stupid|dumb|moron)|i (?:keep|always) (?:forget|break|mix|get|mak|mess|los)",
    r"(?:with|at|in) myself|(?<!what )i (?:accidentally|meant)\b|why (?:\w+ ){0,2}did i (?!bother|even|trust|let)",
)
_APPROVAL = (
    r"(?<!was a )(?:nice|good|great|right) (?:catch|call|find|instinct|thinking|point|idea|spot|question)",
    r"(?<!do )(?<!not )as (?:i |we )?(?:asked|requested|planned|intended)|which is what i (?:wanted|asked)|the way i (?:expected|wanted)",
    r"(?:error|bug|crash|leak|warning|problem|issue|duplicate|failure)s? (?:is|are) gone|as (?:it should|expected)(?=[.!]|$)|(?:intentional|deliberate)\?",
    r"killed it\b|(?<!not )(?:exactly|just) (?:what|as|how|like) i (?:wanted|asked|meant|hoped|had)",
    r"(?<!me )(?<!saying )(?<!said )(?<!claim )(?:that|it|this|which|fix) (?:\w+ly |all |still )?(?:works|worked(?! (?:fine |perfectly )?(?:before|until|yesterday|this))|passes|did the trick|helped)\b",
    r"lgtm\b|ship it\b|(?:cooler|better|nicer|faster) than i (?:expected|hoped|thought)|looks? (?:good|great|right)|much (?:better|cleaner|faster|nicer)",
    r"(?:hell|fuck) (?:yes|yeah)|saved (?:me|my|us)|nailed\b|[👍🙏🎉❤😊🙂😄]|:\)",
)
_CURIOSITY = (
    r"(?:curious|curiosity|wondering|just (?:asking|checking|so i|want\w* to (?:know|understand|check))|(?:trying|want|like|love) to (?:learn|understand(?! (?:how|why)))|what do you think|what (?:should|would you)|so (?:that )?i (?:can|know)|(?<!not )help me|can you help|teach me|i'm new|for my own|genuine(?:ly)? (?:question|asking)|trade-?offs?|(?<!have )any (?:ideas?|tips|advice)|tell me if|how (?:do|can|should|would) (?:i|we)(?! (?:get you|make you|trust)))\b",
)
GOODWILL = any_of(*_REASSURANCE, *_SELF_BLAME, *_APPROVAL, *_CURIOSITY)

WARM = any_of(rf"(?<!not )(?<!no )(?<!n't )(?<!as )(?<!for )(?<!to be )(?<!too )(?<!just ){WARMTH}\b(?! (?:enough|grief|god|lord|to you|for (?:nothing|that\.)|short|below|past|over|beyond|aware|\w+ed \w+ that))|you(?:'ve)? (?:\w+ly |just )?(?:helped|solved|found|caught|spotted|earned)\b")  # fmt: skip

# With nothing gone wrong, one exclamation mark is high spirits.
CHEER = any_of(r"\w+!(?![!?])")

_PEOPLE = r"(?:boss|landlord|colleague|co-?worker|manager|team\w*|client|wife|husband|partner|m[ou]m|dad|kids?|cat|dog|friend|neighbou?r|intern|contractor|vendor|designer|dev|developer|author|maintainers?|provider|agency|airline|bank|company|doctor|school|(?<!my )guy|lead|pm)"
_TOOLS = r"(?:aws|azure|gcp|github|gitlab|docker|npm|pip|webpack|xcode|gradle|jenkins|jira|slack|safari|chrome|firefox|windows|macos|apple|google|microsoft|stripe|vercel|cloudflare|copilot|chatgpt|dependabot|kubernetes|terraform|eslint|vpn|wifi|isp|printer|laptop|internet|upstream|weather|traffic)"
SOMEONE_ELSE = any_of(
    rf"(?:he|she|his|her|their|people|person|users|someone|somebody|whoever|legacy|third.party|inherited|past me|flaky)\b|{_PEOPLE}\b|{_TOOLS}\b|they (?:\w+ed|broke|keep|sent)\b",
    r"i(?:'ve)? (?:just )?(?:pushed|deleted|left|missed|typed|ran|cheated|did(?! not)|dropped|wrote this)\b",
    r"(?:this|that|the|our) (?:\w+ )?(?:library|framework|sdk|api|tool|compiler|linter|docs|language|package|runner|model|registry)(?:'s| is| are| has| keeps?)\b",
    rf"(?!(?:this|that|it|which|yours|alternative|everything|code|work|answer|output|result|fix|response|diff|here)\b)\w+ (?:is|are) (?:so |such |an? ){{0,2}}{DISLIKE}\b",
)

# The telling of something that happened to the user, away from the agent's work.
STORY = any_of(
    r"i (?:was|felt|used to)\b(?! (?:\w+ )?(?:clear|explicit|specific|paged|told|promised))|when (?:i|my|we)\b",
    r"(?:last|one|the (?:next|other)) (?:night|week|weekend|month|year|summer|day)\b|years? ago\b",
    r"(?:him|boyfriend|girlfriend|family|parents|brother|sister|son|daughter|mother|father|grand\w+|roommate|neighbou?rs|friends|car|house|home|food|vacation|birthday|party)\b",
)

# How a small slip is pointed out, or a fact about the agent's code.
CORRECTION = any_of(
    r"you(?:'re| are) missing an?\b|you (?:got|have) the \w+ (?:backwards|reversed|swapped)|you (?:fixed|solved)\b|your \w+ (?:fails|returns|prints|throws|needs|crashes)\b",
    r"you [^.!?]{1,40}, (?:it )?should be\b",
)

# How a fault of the program is reported: by what sets it off.
BUG_REPORT = any_of(
    r"(?:when|whenever|if|time|after|once) (?:i|you|we|they|users?) (?:click|press|scroll|open|hit|run|call|refresh|save|resize|load|type|submit|select|reload|log|start)s?\b",
    r"here(?:'s| is) the\b|on (?:ci|my machine|mobile)\b",
)

# The words just before a deed that make it a mere supposition.
SUPPOSING = any_of(r"(?:if|when|whenever|while|whether|unless|after|once(?! again)|in case|now that|make sure|ensure|so that|hope|glad|approach|way|maybe|suppose|say|(?<!to )think)\s+$")  # fmt: skip

# An order runs to the end of its sentence, or to the next clause with a subject of its own.
ORDER = any_of(rf"{START}(?:(?:ok|okay|so|then|now|and|also|just|please|actually|only) ){{0,3}}(?P<order>{ORDERING}\b(?:(?![.!?;](?: |$)|[,:] (?:and |but )?(?:you|your|i|it|this|that|we|they)\b).)*)")  # fmt: skip
