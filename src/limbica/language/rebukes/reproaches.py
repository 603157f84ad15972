"""Phrases that are a rebuke by themselves, by kind. They read text that is `respelled`."""

# ruff: noqa: E501 - a phrase is easier to read on one line.

import re

from limbica.language.cues import Cue


class Phrase(Cue):
    """A cue that starts at a word or at punctuation. Trying no other place is much faster."""

    def __init__(self, pattern: str, flags: int = re.IGNORECASE) -> None:
        self.words = pattern
        super().__init__(rf"(?:(?<!\w)(?! )|(?=[.!?,;:]))(?:{pattern})", flags)


def any_of(*patterns: str) -> Phrase:
    """For lower-case text. `re` then passes over each alternative by its first letter alone."""
    return Phrase("|".join(patterns), re.NOFLAG)


START = r"(?:^|[.!?,;:] )"
END = r"(?=[.!?,;:]|$)"
_LEAD = rf"{START}(?:(?:please|just|now|and|so|ok|dude|bro|man|seriously|kindly|can you|could you|will you|would you) ){{0,3}}"
ADVERBS = r"(?: (?:\w+ly|just|have|had|also|even|then|still|again|now|once again|went and|went ahead and|fucking|managed to|somehow|already|straight up)\b(?! no\b)){0,3}"
YOU_DID = rf"you(?:'ve|'d)?{ADVERBS}"
YOU_ARE = rf"you(?:'re| are|r(?= (?:not|so|such|being|just|an?) )){ADVERBS}"
NOT = r"(?:n't| not)"
HARMED = (
    r"(?:broken?(?! (?:it|this|that|them) (?:down|up|out|into)| (?:down|up|out)\b)|break(?= something| everything| my)|ruined|wrecked|trashed|destroyed|botched|butchered|mangled|garbled|corrupted|clobbered|bricked|borked|bungled|sabotaged|leaked"
    r"|(?:messed|screwed|fucked|f\S{1,6}ed|cocked|made|dreamed) (?:\w+ ){0,3}?up\b|screwed|fucked|lied|misled|faked|fabricated|invented|hallucinated|cheated|gaslit|violated"
    r"|wasted|ignored(?! (?:files|\w+ files))|disregarded|disobeyed|cost (?:me|us)|let (?:me|us) down|locked (?:me|us) out|took down|taken down|failed (?:me|us|again)"
    r"|made (?:it|this|things|everything) (?:\w+ )?worse|made an? (?:\w+ )?(?:mess|hash)|(?:achieved|fixed|accomplished|learned|done) nothing|blew it|did it again|done it again)"
)
# These are often just what was asked for, so it matters what they were done to.
_CHANGED = r"(?:deleted|removed|erased|wiped|nuked|dropped|overwrote|overwritten|reverted|undid|undone|lost|killed|threw (?:away|out)|blew away|got rid of|reset|replaced|rewrote|rewritten|changed|touched|edited|modified|committed|pushed|force[- ]pushed|disabled|skipped|commented out|ran|deployed|merged)"
_PRECIOUS = r"(?:(?:all |half )?(?:of )?(?:my|our)\b|(?:\w+ ){0,3}hours\b|the (?:wrong|whole|entire|only|prod\w*|live)\b|everything|half\b|(?:\w+ ){0,6}(?:without (?:asking|permission|checking|telling)|behind my back|again\b))"
BAD = (
    r"(?:useless|worthless|hopeless|pointless|incompetent|pathetic|garbage|trash|rubbish|crap|shit|bullshit|bs|nonsense|slop|junk|terrible|awful|horrible|atrocious|abysmal|appalling|dreadful"
    r"|unacceptable|ridiculous|absurd|embarrassing|sloppy|careless|reckless|lazy|stupid|dumb|idiotic|infuriating|maddening|frustrating|exhausting|annoying|painful|disappointing|dishonest|unusable|unreliable|a (?:\w+ )?(?:joke|disaster|mess|disgrace|nightmare|liability|lie)|the worst|(?:even |much |way )?worse than|not (?:acceptable|good enough|helpful|helping))"
)
_VERY = r"(?: (?:\w+ly|so+|such|just|very|quite|complete|total|utter|absolute|pure|getting|keep|being|beyond|all|still|fucking|damn|an?)){0,4}"
_OFTEN = r"(?:twice|(?:two|three|four|five|six|ten|\d+|several|multiple|many|so many|a (?:hundred|thousand|million|dozen)) times|repeatedly|over and over)"
_SAY = r"(?:say|said|tell you|told you|ask(?:ed)?(?: you)?)"
_PLAINLY = (
    r"(?:already|just|explicitly|specifically|literally|clearly|expressly|repeatedly|fucking)"
)
# What nobody is ever asked to do, so that "stop ..." is no mere order.
_VICE = r"(?:lying|guessing|assuming|ignoring|wasting|inventing|cheating|hallucinating|pretending|apologi[sz]ing|saying sorry|arguing|stalling|cutting corners|over-?(?:complicat|engineer|think)ing|second.guessing|breaking (?:things|stuff|everything|my|the)|making (?:\w+ ){0,2}up|making excuses|messing|screwing|fucking)"

_DAMAGE = (
    rf"{YOU_DID} (?:(?:{HARMED}|managed to (?:break|lose|delete|ruin|corrupt|mess|screw|make))\b|{_CHANGED} (?!my (?:mind|life)){_PRECIOUS})",
    r"because of your?\b|(?:thanks|due) to your?\b(?=[^.!?]{0,80}\b(?:broke\w*|(?:have|get|had) to|lost|down|gone|fail\w*|won't|can't|fool)\b)|(?<!not )(?<!n't )your fault\b|shame on you\b|you should be (?:ashamed|embarrassed)|look what you(?:'ve)? (?:did|done)\b|you caused\b",
    rf"your (?:[\w-]+ ){{0,3}}(?:just )?(?:{HARMED}|deleted|wiped|erased|removed|crashed|introduced|caused)\b|your so-called\b",
    r"(?:every|any)(?:thing| (?:single )?(?:thing|time)) you (?:touch|change|edit|fix|do|try|write)\b[^.!?]{0,40}\b(?:breaks?|broken|worse|wrong)\b|nothing you(?:'ve| have)? (?:\w+ ){1,3}work",
    r"(?:worked|working|fine|green|passing|passed)(?: \w+){0,2} (?:until|till|before) you\b(?! (?:click|press|scroll|open|hit|add|run|call|refresh)\b)",
)
_NEGLECT = (
    rf"you (?:still |just )?(?:keep|kept)(?: on)? (?!(?:every|any|some|no)thing\b|\w*string\b|(?:find|catch|surpris|impress|amaz|sav)ing|going\b(?! in| round| around))\w+ing\b|{YOU_ARE} (?:still|always) (?:doing|making|using|changing|adding)\b|you have a habit of\b|you (?:say|do) (?:this|that|it) every\b",
    rf"you (?:\w+ly )?(?:(?:did|do|have|can|could){NOT}|can't|never) (?:even|actually|listen|bother|learn|follow|read|think|(?:do|done|fix|fixed|change|changed|finish|remember) (?:anything|a (?:single )?thing|what i))\b",
    rf"you (?:obviously|clearly|evidently|still) (?:did|do|have|are){NOT}\b|you never (?:ran|tested|checked)\b|no,? you (?:did|have){NOT}{END}",
    rf"you (?:\w+ly )?(?:ought to have|(?:were|was){NOT}? (?:only )?(?:supposed|meant|told) to|should(?:n't| not| never)?(?: have|'ve) (?!an?\b|the\b|access|it\b|all\b|enough|to\b|everything|\w+ now)|had one job|had no (?:right|business)|know better|suck\b|have no (?:idea|clue))",
    rf"{YOU_ARE} (?:not (?:even )?(?:listening|helping|reading|trying|thinking|paying|following|getting it|doing what)|{_VICE}|breaking|killing me|driving me|going (?:a?round )?in circles|making (?:\w+ )?(?:worse|random|a mess))|you aren't (?:even|listening|helping|reading|thinking|following|doing what)\b",
    r"even though i (?:said|told|asked)\b|not yours to\b|(?:things?|stuff|anything|something|what) i (?:didn't|did not|never) ask",
)
_DECEIT = (
    r"you (?:said|claimed|told me|promised|swore|assured me)\b[^\n]{3,80}?(?:\bbut\b|\byet\b|(?:[.,]| and) (?:and )?(?:it|they|nothing)(?: (?:is|was|are|were|do|does|did))?(?:n't|'s (?:not|still)| not| still))|and (?:then |you )?(?:told me|claimed|pretended|called it) (?:it|they|that|everything|done|fixed)\b",
    r"(?:do not|don't) (?:lie|bullshit|pretend|play dumb|make (?:things|stuff|shit) up|make me (?:say|repeat|ask|tell))\b|(?:is|was|are|were|just) (?:all |just )?made up\b(?! of)|(?:just|you're) making up\b|none of (?:that|this|it) (?:is|was) (?:real|true)",
)
_INSULTS = (
    rf"{YOU_ARE}{_VERY} (?:{BAD}|idiot|moron|bad at|no help|no good|worse|stubborn|clueless|slow|blind)\b|you (?:\w+ )?(?:idiot|moron|muppet|clown|fool|imbecile|dumbass|piece of)\b",
    rf"your (?:[\w-]+ ){{1,3}}(?:is|was|are|were|keeps?){_VERY} (?:{BAD}|worse|dumber)\b",
    rf"(?:{START}|(?:but|and|ok|okay|wow|honestly|well) )(?:this|that)(?:'s| is| was| (?:answer|code|fix|solution|response|work|output) is){_VERY} {BAD}\b(?! of a| ux)",
    rf"{BAD} (?:job|work|answer|effort|bot|ai|assistant|of you)\b|(?:is|'s) unacceptable\b(?! for)|^\W*(?:\w+ly )?(?:{BAD})(?:[.!]|$)|what a{_VERY} (?:waste|mess|joke|disaster|pointless)\b",
    r"(?:an?|my|any) (?:\w+ ){0,2}(?:intern|junior|child|kid|toddler|monkey|year.old)(?: \w+)? (?:would|could|can) (?:have )?(?:do|done|write|written|get)\b|(?:not|isn't) (?:rocket science|that (?:hard|difficult|complicated))\b",
)
_REPETITION = (
    r"how (?:many (?:more )?times|often) (?:(?:do|must|have|did|will) (?:i|we)|should i (?:say|tell|repeat))\b|for the (?:last|\w+th|third|3rd) time(?=[,.:!]|$| i\b)|(?:second|third|3rd|\w+th) time (?:you(?:'ve| have| \w+(?:ed|oke|id|ade)\b)|i(?:'ve|'m| have| am))\b",
    rf"i(?:'ve| have| had)? (?:\w+ly |just |already )?(?:told|asked|said|explained|warned)\b[^.!?]{{0,25}}\b{_OFTEN}|repeat(?:ing)? myself\b",
    rf"i(?:'ve| have)? (?:{_PLAINLY} ){{1,2}}(?:told you|said|asked(?! (?:the|my|him|her|them|our)\b)|explained|stated|wrote (?:do|not|never))\b|i (?:told|asked|warned) you (?:not|never|no|what|to|already|before|this|that already)\b(?! \w+ earlier)|i said (?:not|no(?! thank)|never|don't|do not|only)\b",
    rf"we(?:'ve| have)? (?:already |just )?(?:been (?:over|through)|went (?:over|through)|talked about|discussed) this(?: already| before)?{END}|i(?:'m| am) not (?:going to|gonna) (?:ask|say|tell|repeat)\b|i keep (?:telling|asking|saying)\b",
    rf"what did i (?:just {_SAY}|{_SAY}(?={END}| about))|(?:didn't i|did i not) (?:just )?{_SAY}\b|(?:last|final) warning{END}|{START}(?:not |this )again{END}|{START}again with the (?:\w+ )?(?:\w+s|\w+ing)\b(?!,? please)|here we (?:are|go) again|doing this again\W*$",
)
_UNASKED = (
    r"i (?:didn't|did not|never) (?:ask(?:ed)?(?= (?:you|for|to)\b)|t(?:ell|old) you|sa(?:y|id) (?:to|you could)|g[ai]ve you permission|allow(?:ed)? you|approved?|authori[sz]ed?)\b|i don't (?:recall|remember) (?:asking|telling) you\b",
    r"(?:nobody|no one|who) (?:(?:asked|told|said|gave) you|asked for|said anything)\b|did i (?:ever )?(?:ask|tell|say) (?:you|to|for an?\b|for (?:that|this))",
    r"(?:not|isn't|nothing to do with|opposite of) (?:at all |even close to |even |remotely )?what i (?:asked|told|said|wanted at all)\b",
    r"i (?:only )?(?:asked for|asked you to|said|wanted)\b[^.!?]{1,50}\b(?:(?:and|but|yet) you \w+(?:ed|ote|ent|ade|ave|id)\b)|i (?:only )?asked for (?:an? |just )?(?:one|single|small|simple|tiny|quick)\b[^.!?]{1,40}\b(?:not|got)\b",
)
_RHETORICAL_QUESTIONS = (
    r"(?:did|do|are|can|have|were) you (?:(?:read|listen to) (?:anything|any of (?:it|this|that|my|what)|a (?:single|word))|even(?! need)|(?:not|actually|ever) (?:read|follow|understand|see|hear|listen|test|learn|think))\b|are you (?:\w+ing |\w+ly )?(?:kidding|serious(?! about)|joking|stupid|dumb|blind|deaf|insane|drunk|high|broken|for real|out of your|listening(?! to (?!me|what))|doing (?:this|it) on purpose|trying to (?:get me|break|ruin|destroy|waste|sabotage|piss|annoy|kill|drive|make me))\b",
    r"do you (?:have any idea|reali[sz]e)\b|can't you (?:read|follow)\b|have you lost your\b|how dare you\b|did it (?:not|ever) occur to you|is this (?:a|some kind of) joke\b|am i talking to\b|the best you can do\b|you call (?:this|that) (?:an? )?\w+\W*$",
    r"(?:why|what|how|who|where) (?:the (?:hell|fuck|heck|f)|on earth|in the world|tf) (?:did|do|are|were|would|have|is wrong with|told|asked) you\b|why (?:the (?:hell|fuck)|tf)\b|why would you (?:ever |even )?(?!use|put|choose|pick|recommend|prefer|want|need|say|suggest)\w+|why (?:can't|won't) you\b",
    r"why (?:did|do|have|are) you (?:just )?(?:delet|remov\w+ (?:my|our|all)|wip|overw|ignor|touch|break|broke|lie\b|lying|revert|undo|skip|keep|insist|refus|always|never|still|not\b)\w*|why you (?:not|no|don't|didn't|always|keep)\b",
    r"what(?:'s| is) (?:wrong|the matter) with you\b|what were you thinking\b|what have you done(?! so far| to (?:fix|test))|wh(?:at|ich) part of\b.{0,80}(?:\bnot|n't|\bunclear)\b|what (?:\w+ ){0,2}(?:(?:made|makes) you think|possessed you)\b",
    r"how (?:could you[?!]|(?:did|could) you (?:manage to (?:break|mess|lose|delete|corrupt|ruin|screw|get)|(?:screw|mess|fuck) |botch|forget|miss|not (?:see|notice|know|check))|hard can it|hard is it(?! to (?!just|not|follow|read|listen|understand|keep|leave|do what|remember|check|copy|count)| for))|(?:is|was) (?:it|that) (?:really )?(?:so|that|too) (?:hard|difficult|much to ask)\b",
)
_SCOLDING = (
    rf"(?:stop|quit) (?:\w+ing )?{_VICE}\b|(?:stop|enough) with (?:the|your|these|this)\b|sorry (?:doesn't|does not|won't|isn't) (?:cut|help|fix|enough|bring)",
    rf"{_LEAD}(?:(?:pay attention|try harder|do better|get it together|wake up|listen to me|do your job){END}|shut up\b|use your (?:brain|head|eyes)\b|do (?:what|as) (?:i (?:say|said|tell|told|ask)|you(?:'re| were| are) (?:told|asked))|(?:never|don't ever|don't) do (?:that|this) again\b|don't you dare\b|fucking (?:read|do|fix|listen|stop|look|run|use)\b|read (?:my|what i) (?:\w+ ){{1,2}}again\b)",
    rf"(?:get|do) it right this time|(?:actually|properly|right)\b[^.!?]{{0,30}} (?:this time|for once)\b(?<!right this time)|(?:you|please|just) [^.!?]{{0,50}}\bfor once{END}|i swear (?:to god,? )?if you\b",
)
_GIVING_UP = (
    r"(?:i|we)(?:'ve| have)? (?:just )?(?:wasted|lost) (?:\w+ ){0,3}(?:morning|afternoon|evening|day|hours?|night|weekend)\b(?! on an? )|waste of (?:[\w']+ )?(?:time|money|tokens|dollars|credits)\b|(?<!am i )wasting (?:my|our|(?:a )?lot of|so much) (?:time|money|tokens|credits)|(?:hours?|day|money) down the drain",
    rf"i give up\b(?! on (?!you))|i'?ll (?:just )?(?:do|fix|write) it myself[.!]?$|(?:can't|don't|no longer) trust (?:you|any|a (?:word|thing))|(?:losing|lost|out of|have zero|have no) (?:my |all |the )?(?:patience|faith|confidence)\b|i expected (?:\w+ )?(?:better|more)\b|(?:not impressed|unbelievable)\.|i(?:'m| am) cancell?ing my subscription|i should{NOT} (?:have(?: had)?|need) to\b",
    r"(?:disappointed|fed up|sick|tired|done|furious|angry|annoyed|frustrated|pissed(?: off)?) (?:with|in|of|at) (?:your?\b|this (?:work|answer|result|nonsense))|i regret \w+ing you\b|(?:i hate|annoying|frustrating) (?:it )?(?:how |that |when )?you\b",
)
_SARCASM = (
    r"thanks for nothing\b|thank(?:s| you) (?:a lot |so much )?for (?:breaking(?! (?:\w+ ){1,2}down| down)|wasting|ruining|destroying|ignoring|(?:deleting|wiping|losing) (?:all )?(?:my|our))\b",
    rf"(?:great|nice|good|brilliant|well) (?:job|work|one|going|done),? (?:(?:break|delet|wip|ruin|destroy|crash|los|wast|ignor)ing\b(?! (?:\w+ ){{0,2}}(?:down|up|out))|you {HARMED})|there goes (?:my|our)\b",
)

REPROACH = any_of(
    *_DAMAGE,
    *_NEGLECT,
    *_DECEIT,
    *_INSULTS,
    *_REPETITION,
    *_UNASKED,
    *_RHETORICAL_QUESTIONS,
    *_SCOLDING,
    *_GIVING_UP,
    *_SARCASM,
)
