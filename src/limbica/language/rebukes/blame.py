"""Signs of blame that are too weak alone, by kind, with the points that each is worth.

A kind counts once, for the best of its tiers that is found. They read text that is `respelled`,
where "_" stands for a quotation or code that was taken out.
"""

# ruff: noqa: E501 - a phrase is easier to read on one line.

import re

from limbica.language.rebukes.lexicon import (
    CENSURE,
    DISLIKE,
    HANDIWORK,
    HARM,
    HELPED,
    MANY,
    NTH,
    PAST,
    PRAISE,
    SLIPPED,
    UPSET,
    WHILE,
)
from limbica.language.rebukes.reproaches import ADVERBS, END, NOT, START, YOU_ARE, Phrase, any_of

Kind = tuple[tuple[int, Phrase], ...]

# Where a main clause begins: "so you left", but not "the note you left".
_MAIN = rf"(?:{START}|(?:and|but|so|now|then|until|because|since|yet|also|well|instead|again|here|there|bro|bruh|dude|man|mate|wow|ugh|omg|lol|lmao|ok|okay|yo|no|yeah|great|cool|god|course|apparently|somehow|today|once more|believe|believe that|assume|assume that|guess|how|oi|hey|sir|why is it|meanwhile|except) )"
_TO_STOP = r"[^.!?]{0,120}"
_NO_QUESTION = rf"(?!{_TO_STOP}\?(?![?!]))"
_YOU = rf"you(?:'ve|'d)?(?>{ADVERBS})"
_AUX_NOT = rf"(?:(?:did|do|does|have|has|had|are|is|were|was|could|would){NOT}|can't|won't)"
_THIS = rf"(?:this|that|it|these|those|what you \w+|(?:this|that) (?:code|work|output|{HANDIWORK})|your \w+)(?:'s| is| was| are| were| has been| looks| feels| seems)"
_DEGREE = r"(?: (?:\w+ly|so+|such|just|very|quite|rather|pretty|complete|total|utter|absolute|pure|plain|getting|becoming|beyond|all|still|even|fucking|damn|kind of|bit|little|the|an?)){0,4}"
_I = r"i(?:'m| am|'ve| have|'d| had| was(?! (?:\w+ly|so|a bit) (?!clear)))?(?: (?:\w+ly|just|already|even|now|also|so|very|much|quite|getting|beyond|been|pretty|a bit|a little|starting to get)){0,3}"
_SPAN = rf"(?:(?:an?|one|{MANY}|half an?|half (?:my|the)|all|all my|the (?:whole|entire|last|past)|my(?: whole| entire)?) (?:\w+ )?{WHILE}|hours|days)"

AGENTS_ACT: Kind = (
    (2, any_of(
        rf"{_MAIN}{_YOU} (?!(?:{HELPED}|{SLIPPED}|ran out|broke \w+ (?:into|down|up))\b)(?:{PAST}|_|never(?! know| need)|always(?! (?:have|been|get|need))|only {PAST}|forget|ignore|refuse|insist|give me wrong|barely|hardly|constantly|seem to have {PAST}|tried|owe|hear _|act like|don't get to)\b{_NO_QUESTION}",
        rf"{_MAIN}{_YOU} {_AUX_NOT} (?!(?:need|have|know|get(?! to)|got|want|use|seen?|add|include|import|close|update|believe|imagine)\b|allowed|able|going|gonna|alone|wrong)\w+{_NO_QUESTION}",
        rf"{_MAIN}{YOU_ARE} (?!acting|playing|working|helping|talking|writing|building|reviewing|running|using|missing|going to|looking|doing|getting|telling|\w*thing|amazing)\w+ing\b{_NO_QUESTION}",
        rf"all you (?:did|do|had to do|have done|'ve done)\b|(?:and|but) you (?:know|knew)\b|you and your \w+{END}",
        rf"{_MAIN}{_YOU} (?:been (?:wrong|_|\w+ing)|(?:were|are) (?:\w+ly )?wrong)\b{_NO_QUESTION}",
        rf"you(?:'ve)? (?:still|silently|quietly|secretly|blindly|deliberately|randomly|literally|somehow|again) {PAST}\b",
        rf"how \w+ly you\b|{_MAIN}your (?:\w+ ){{1,2}}(?:just )?{PAST} (?:all|my|our|half|every\w*)\b",
        rf"(?:since|after) your (?:\w+ )?(?:{HANDIWORK}|changes?|commit|update)\b(?=[^.!?]{{0,60}}(?:n't|\b(?:no\w*|{HARM})\b))",
        r"you (?:absolute|utter|complete|total|useless|stupid) (?!legend|star|hero|genius|beauty|wizard|champ|gem|lifesaver|unit)\w+|you (?:said|claimed) you\b",
        r"you put [^.!?]{1,30} back\b|(?:think|suspect) you know (?:it|that)\b|your own (?:\w+ )?(?:bugs?|mess|mistakes?)\b",
        r"thanks to your?\b(?=[^.!?]{0,40}(?:little|so-called|_))",
        r"(?:cleaning up|clean up|fixing|undoing|redoing|correcting|checking|reverting) (?:after you|your)\b",
        r"(?:\w+less|sloppy|lazy|rude|typical|bold|wrong) of you\b|(?:that's|this is|it's|one's) (?:all |entirely )?on you\b|(?:get|got|slip\w*) past you\b",
        r"beneath you\b|you have an? (?:\w+ )?(?:gift|talent|knack|habit) (?:for|of)\b",
        r"(?:whatever|everything|anything|all) (?:that )?you(?:'ve)? (?:just )?(?:did|done|touch\w*|changed?)\b(?! should| is (?:fine|good|in))",
        rf"every (?:\w+ ){{1,2}}you (?:give|gave|write|wrote|make|made|suggest\w*|sen[dt])\b|your idea of\b|(?:that's|is) your {NTH}\b",
        r"you should (?:know (?:it|that|this|better))|(?:are|be) you (?:this|so) \w+|you(?:'re| are) doing (?:it|that|the thing)\b",
        r"you(?:'re| are) (?:supposed|meant) to be\b|(?:difficult|hard|too much|complicated) for you\b",
        rf"(?:notice|note|see|seems|appears|like|believe|fact) (?:that |how )?{_YOU} (?:once more |now )?(?!{HELPED}\b)(?:{PAST}|forget)\b(?=[^.!?]{{0,80}}\b(?:again|anyway|instead|rather than|despite|everything|without)\b)",
    )),
    (1, any_of(
        rf"(?<!did )(?<!do )(?<!have )(?<!can )(?<!could )(?<!would )(?<!thank ){_YOU} (?!{HELPED}\b)(?:{PAST}|_|{_AUX_NOT}|never|always|keep)\b|{YOU_ARE} (?:not|\w+ing)\b",
        rf"{_MAIN}you (?:just |\w+ly )?(?!can|could|may|might|should|will|would|need|have|know|want|get|see|are|must|do\b|mean|think|rock|there)\w+ (?:the|my|an?|all|every\w*|me|it|this|that|things|yourself|with|like|not|only|also|same|wrong)\b",
        r"your (?!(?:call|choice|turn|pick|help|opinion|thoughts?|take|advice|point|best)\b)\w+|yours\b",
        rf"(?:from|at|to|by|like|\w+ing|fight|trust|believe|use|let) you\b|(?:every|any)thing you\b|you (?:did|do|have|are){END}",
        rf"(?:the|this|that|these|those|another|every|each|of|worst|helpful|{MANY}) (?:\w+ )?{HANDIWORK}\b|(?:call(?:ed|ing)?(?: it| this| that)?|every|said|saying|so the|meant by|word|of) _",
        r"(?<!can )(?<!could )(?<!would )(?<!will )(?<!thank )(?<!do )(?<!if )you\b(?!'ll|'d| (?:can|could|may|might|should|will|would|need|have to|know|want|get|must|mean|think|like|prefer)\b)",
        r"why (?:\w+ )?(?:did|would|have|are|do|didn't|don't|haven't|is it) you\b|why you\b|^y (?:did |do |would )?you\b|(?:did|were|are|could)(?:n't)? you (?:\w+ing|just|really|not)\b|did you\b",
    )),
)  # fmt: skip
# What the user had said, which is only worth recalling if it was not heeded.
BREACH: Kind = (
    (2, any_of(
        rf"{START}{_I} (?:asked (?:for|you|why|what|how|an?|one)|gave (?:you )?one|ask (?:for|you) [^.!?]{{1,30}}[.,] (?:but |and )?you|told you|said|specified|requested|warned you|gave you|showed you|sent you|rejected|forbade|spelled)\b(?! (?:wrong|the wrong|about|yes)|[^.!?]{{0,30}}(?:earlier|before,? but| but (?!you)))",
        rf"{_I} (?:(?:clear|explicit|specific)\b|made (?:it|this|that|myself) (?:\w+ )?clear)",
        r"we(?:'ve| have| had)? (?:\w+ly |just |already )?(?:had a deal|(?:agreed on|settled|decided|covered|went over|been (?:over|through)) (?:this|that|it)\b(?! (?:the|we|\w+ will)))",
        r"you(?:'ve| have| were| had)? (?:been )?(?:\w+ly )?(?:told(?! me)|asked (?:to|not)|warned|instructed to|promised|swore|assured|agreed|knew|claimed|insisted|acknowledged)\b",
        r"(?:after|despite) (?:being told|(?:everything |what )?i (?:\w+ )?(?:said|told|asked))",
        r"right there\b|says (?:so )?right (?:at|in|on)\b|i (?:didn't|did not) (?:reali[sz]e|know) _ mean|(?:whole|entire) point\b|(?:was|were) off.limits",
        r"in (?:capital letters|all caps|caps|bold|black and white|plain english|writing)\b|(?:asked|told) you not to|for a reason(?=[.,!?]|$)",
        r"(?:no|any) (?:reason|excuse|business) (?:to|for)|no resemblance|(?:is|'s|looks?) nothing like (?:the|what)|way out of scope|scroll up",
        r"(?:i|we) (?:\w+ )?(?:thought|believed?) (?:we|i)(?:'d| had)? (?:agreed|said|made|told|asked|was clear|were clear)|i warned you",
        r"i (?:\w+ly )?(?:banned|forbade|prohibited|ruled (?:that|it|this|those) out)|if i(?:'d| had)? wanted [^.!?]{1,50}\bi(?:'d| would)",
        r"(?:never|not|\w+n't) (?:part of|in) the (?:task|brief|plan|request|deal)",
        r"i (?:expected|wanted|ordered|needed) [^.!?]{1,50}\b(?:and|but) (?:i )?(?:got|received|you)\b",
        r"i (?:\w+ly )?(?:remember|recall) (?:saying|telling|asking|writing)",
        r"(?:after|though|when) i (?:\w+ly )?(?:spelled|explained|told you|said not|asked you)",
        r"(?:instructions?|request|rule|brief|requirements?|task) (?:was|were|is|are) (?:\w+ly |very |quite |not )?(?:clear|simple|explicit|followed|ignored|respected)\b",
        r"not (?:as per|according to) (?:my|the|what)|(?:the|one|only) (?:thing|ones?) i (?:\w+ ){0,2}(?:asked|told|said|wanted)",
        r"(?:wasn't|isn't|not|weren't|never) (?:an? (?:suggestion|option|invitation|request)|optional|up to you|your (?:\w+ )?(?:call|decision|job|place|business|choice)|yours|the (?:task|question|deal|brief|assignment|ask)|what was (?:agreed|asked|requested)|the \w+ i (?:sent|gave|asked|approved)|permission to|(?:even )?(?:\w+ly |at all |close to )?what (?:i|we) (?!meant|had in mind|expected))",
    )),
    (1, any_of(
        rf"{_I} (?:said|told|asked|ask|tell you|telling you|wrote|wanted|gave|pasted|explained|sent|linked|attached|mentioned|approved|pointed|interrupted|trusted|expected|answered|corrected)\b",
        r"we (?:had )?agreed|(?:like|as) i said|(?<!is )(?<!are )supposed to\b|(?:was|were) (?:asked|requested|agreed)",
        r"my (?:\w+ ){0,2}(?:instructions?|request|question|messages?|requirements?|rules?|comments|feedback|words|prompt|brief)\b",
        r"(?:spec|ticket|task|brief|instructions?|rules?|readme|guide|prompt|plan) (?:\w+ly )?(?:says?|said|was|were)\b|_ (?:\w+ly )?says (?:no|not|never)\b",
        r"(?:code|file|thing|one|examples?) i (?:pasted|gave|sent)\b",
        r"you(?:'ve| have)? (?:\w+ly |just )?(?:said|say|told me|tell me|reported|called|mark(?:ed)?|declared|claim)\b|(?:summary|report|message|description) (?:says|claims|said)\b",
    )),
)  # fmt: skip
_UNASKED: Kind = (
    (2, any_of(
        r"(?<!^)without (?:even |so much as |once |ever |first |being |any |my |an? ){0,2}(?:asking|asked|telling|told|checking|testing|reading|running|looking|thinking|saying|mentioning|consulting|confirming|verifying|trying|opening|permission|approval|consent|ok|say|sign-?off|knowledge|word|backup|warning|heads.up)\b",
        r"behind my back|un(?:requested|asked|prompted|invited|solicited|authori[sz]ed)\b|on your own\b|took it upon",
        r"(?:nobody|no one) (?:asked|wants(?! to)|wanted|requested|approved|needs|say|said)",
        r"i don't (?:recall|remember) (?:asking|saying|telling|approving|agreeing|authori[sz]ing|requesting|giving you)|gave you the (?:right|idea|impression)",
        r"i (?:not|no) (?:ask|say|tell|want)|you (?:not|no) (?:read|listen|understand|follow|check|fix|do|test)\b",
        r"i (?:have not|haven't|did not|didn't) (?:mentioned|asked|approved)(?=[.,!]|$)|i was (?:still )?(?:using|working on) (?:that|those)\b",
        r"hop(?:ed|ing) (?:i|nobody|no one) (?:wouldn't|would)|not (?:even|so much as) an? (?:warning|word|heads.up|question)",
        r"(?:plan(?:ning)?|going|intend\w*|think|thought) (?:on|to|of) (?:tell|mention|ask|warn)\w* (?:me|that|it|this)\b|wish you(?:'d| had| would)",
        r"(?<!what )did i (?:say|tell|stutter)\b|(?:i|we) (?:never|didn't|did not) (?:asked|wanted(?! to)|requested|agreed?|mention(?:ed)?|sign(?:ed)? off)\b",
        r"since when\b",
    )),
)  # fmt: skip
_REPETITION: Kind = (
    (2, any_of(
        r"(?:yet|once) again\b|(?:wrong|false|nope),? again\b|(?:is|keeps) happening (?:repeatedly|again and|every time)|yet another\b",
        rf"{START}(?:and |oh |ah )?(?:again(?=[.!?]|$)|another \w+, another)",
        rf"(?:that's|this is|it's|for|is) (?:the )?{NTH} (?:\w+ )?(?:time|attempt|try|round|go|reminder|answer|mistake)\b|{NTH} (?:\w+ ){{1,2}}in a row",
        rf"(?:last|final) chance(?! to| for| before)|(?:won't|will not) (?:ask|say (?:it|this)|tell you) (?:you )?(?:again|twice)|after all (?:that|this){END}",
        rf"{START}all (?:that|this)(?: \w+)? (?:and|for)\b|(?:should not|shouldn't|doesn't) take (?:\w+ ){{1,2}}(?:attempts|tries|messages|prompts|hours?)",
        rf"{_I} (?:\w+ed|said|told)\b[^.!?]{{0,40}} (?:twice|{MANY} times)|(?:doing|did|done) (?:it|that|this) again",
        rf"(?:twice|times) (?:now|today|already|in a row|in one|this)\b|that's (?:twice|{MANY})\b(?! as| times (?:\w+er|as|more))",
        r"every time i\b[^.!?]{1,60} you\b|(?:every|each) (?:single|damn|fucking|bloody) \w+|every other (?:message|reply|turn)|same (?:wrong|broken|bad) \w+",
        r"same (?:\w+ )?(?:mistake|nonsense|crap|shit|excuse|apology)|over and over|again and again|as usual|lost count|(?:one|the) last time\b(?=[.,:!]|$)",
        r"(?:in|a) circles?\b|square one|where we (?:started|began)|back to the (?:\w+ )?(?:error|bug|problem)",
        r"still waiting(?! (?:for|on) (?!you|an answer|the (?:fix|answer)))|there you go again|how many (?:more|tries|attempts)(?! should)",
        rf"{MANY} (?:\w+ )?(?:attempts|tries|rounds|turns|messages|replies|answers|fixes|prompts|iterations|apologies) (?:and|in,|in and|later|ago)",
        rf"{START}{_SPAN}(?: of this| in| later| now)?(?:,? and (?:still|we|you|no|all|it)| for (?:an?|one|this)\b|\. {_SPAN})",
    )),
    (1, any_of(rf"again\b|{NTH} time|habit\b|any ?more\b|twice\b|{MANY} times\b|every time\b|keeps?(?= \w+ing)|kept \w+ing|still\b|always\b|constantly|repeat\w+|the same\b|once more|another\b|already\b|(?:whole|entire) time|all (?:day|morning|afternoon|evening|night|session)|last time|for once")),
)  # fmt: skip
_COST: Kind = (
    (2, any_of(
        r"(?:now (?:i|we)(?:'ve| have| get| need|'m|'re| am)?|(?:i|we) now have) (?:got )?(?:to(?= (?:re\w+|fix|undo|clean|explain|rotate|spend|go|apologi|do|check|start|dig|manually))|stuck|left|the one|(?:re\w+|fix|clean|explain|spend|debugg|pay|undo|apologi\w+)ing)\b",
        r"(?:i|we)(?:'ve| have)? had to (?:re\w+|fix|undo|clean|explain|apologi[sz]e|find out|roll|do it|spend|stay)\b",
        rf"(?:had|meant|supposed) to find (?:\w+ )?out\b|(?:going to|gonna|will|i'll|we'll) have to (?:redo|rewrite|undo|start over)|(?:took|taken) you {_SPAN}",
        r"would(?:'ve| have) (?:only )?(?:taken|cost) you\b|(?:zero|no|net) progress|worse (?:\w+ ){1,3}(?:i|we) (?:started|had|began)",
        r"i(?:'ve| have)? (?:reverted|undone|undid|rolled back|thrown (?:out|away)) (?:all )?(?:of )?(?:your|everything you)|(?:get|got) to spend",
        rf"(?:were|was) (?:all )?(?:passing|working|green|fine) (?:before|{_SPAN} ago)(?=[.!?]|$)",
        rf"i (?:leave|left|look(?:ed)? away|step(?:ped)? away|turn(?:ed)? my back)(?: you(?: alone)?)? for (?:an?|one|{MANY}) (?:{WHILE}|seconds?|minute)",
        r"i(?:'m| am) the one who\b|would(?:'ve| have) saved (?:me|us)|steps? back(?:wards)? with you|(?:can't|cannot) use any\b",
        r"(?:was|were) (?:\w+ )?(?:better|fine|working|faster|cleaner|green|passing|ok) (?:before|until) (?:you|your|we started)",
        r"further (?:away )?from (?:working|done|a (?:fix|solution))",
        r"(?:those|these|that|it) (?:were|was) (?:my|mine|our)\b(?! (?:own|fault|bad|mistake|idea|plan|typo|first|next|guess|thought|favou?rite))",
        rf"(?:spent(?=[^.!?]{{0,120}}\b(?:undoing|cleaning|reverting|restoring|your?\b(?! can)))|burn\w+|wast\w+|lost|lose|cost|costs|blew|ate) (?:\w+ ){{0,2}}(?:{_SPAN}|\$?\d+|tokens|credits|quota|budget|money)",
        rf"{WHILE} of (?:my |our )?(?:work|life|edits|changes|data)\b|nothing to show|(?:never|won't|not) (?:get|getting) back",
        r"(?:faster|quicker|better off|easier|less time|further|ended up|have (?:finished|done it|been done)|might as well|could have|should have)\b.{0,40}\b(?:myself|by hand|without you|manually|on my own|with no help|alone)\b",
        r"(?:i|we)(?:'m| am|'re| are)? (?:not )?(?:pay|paying|paid) (?:for|you|good|to|money|\d)",
        r"(?:me|us|i|we) (?:look|looked) (?:like )?(?:an? )?(?:idiot|fool|stupid|incompetent|bad)|(?:more|extra|double) work\b|only copy",
    )),
    (1, any_of(rf"{_SPAN}\b|(?:and|so) now\b|{START}now (?:the|my|it|nothing|everything|i|we|there|all|half|no)\b|got paged|\d ?am\b|in front of|(?:client|customer|boss|manager|reviewer|team)s? (?:saw|noticed|found|got|is|are|just)|no backup|uncommitted|unsaved")),
)  # fmt: skip
_RHETORICAL: Kind = (
    (2, any_of(
        r"(?:do|must|should|did|that) i (?:\w+ ){0,2}(?:have|need) to (?:\w+ ){0,2}(?:say|tell|repeat|spell|beg|explain|remind|ask|check|babysit|everything|myself|hold|draw)",
        r"why (?:do|did|am|should|must) i (?:even\b|(?:still |always )?(?:bother|have to|the one|paying|trust))|why would (?:anyone|anybody)|who taught you",
        r"what (?:am i|are we) (?:even )?paying|what(?:'s| is| was) (?:even )?the (?:point|use) of (?:you|me|\w+ing|[^.!?]{1,30} (?:if|when) you)",
        r"you,? (?:just )?for once\b|what (?:good|use) (?:are|is)\b|what are you (?:even |good )?(?:for|doing)(?=[.!?]|$)",
        r"how (?:is|was|does|did|are) (?:it|this|that) (?:\w+ ){0,2}(?:possible(?! if| when| with| in)|difficult|hard|acceptable|ok|okay|done|fixed|fix|help\w*|better|improvement|count|simpler|unclear)\b",
        r"in what (?:world|universe|way|sense)|on what planet|what (?:kind|sort) of \w+ (?:\w+ )?(?:is this|does|would)",
        r"who (?:does|writes|codes) (?:\w+ )?(?:like )?(?:that|this)\b|(?:was|is) (?:it|that|this) (?:really|truly) necessary|do i look like",
        r"are we (?:really|seriously|still|actually) (?:doing|back|going)|how (?:did|does|has) (?:an?|one) [^.!?]{1,30} (?:turn into|become|end up)",
        r"wh(?:at|ich) part of\b|cross your mind|tell me you (?:didn't|did not|haven't)",
        r"(?:don't|do not|can't|fail to|struggle to) (?:understand|see|fathom|get) (?:how|why) (?:you|(?:it )?is (?:it |this )?so)\b|you at least\b",
        r"which is it\b",
        r"(?:does|did) (?:this|that|it) (?:\w+ )?(?:look|sound|seem) (?:\w+ ){1,4}to you|(?<!time )(?:you|is this what you) (?:call|consider) (?:this|that|it)\b",
        r"(?:that's|this is|is this|is that) your (?:idea|\w+\?)",
        r"(?:did|do) you (?:really |honestly |seriously |just )?(?:think|expect|hope|imagine) (?:i|that was|this was)\b|what did you (?:think|expect|just do)",
        r"what (?:did you do|have you done) (?:to (?:my|our|the|it)|with (?:my|our))",
        r"(?:would it|will it) (?:kill|hurt)|too much to (?:ask|expect)",
        r"(?:can|could|will) you (?:\w+ )?(?:not(?! (?:use|add|include|put|print|show)\b)|ever|stop(?= \w+ing| with|\W*$)|go \w+ \w+ without)\b",
        r"(?:can't|couldn't|didn't|don't|won't|haven't) you (?:just|even|read|listen|see|understand|follow|learn|remember|check|test|ask|tell|say|do)\b",
        r"(?:do|did|will) you ever (?:check|test|read|listen|learn|think|finish|get)|are you (?:seriously|really|honestly|actually) \w+ing|who do you think",
        r"you [^.!?]{0,30}on purpose|is anyone (?:home|there)",
        r"why (?:must (?:you|every|i)|is it (?:always|so hard|that (?:you|every|whenever))|are you (?:so|like|being))|(?:do|did) you (?:just|forget|bother)\b",
        r"(?:is|was|does|did) any of (?:this|that|it)\b|means? (?:nothing|anything) to you",
        r"(?:was|is|were) (?:i|that|it|_|my \w+) (?:not |somehow |really |in any way |so |too )?(?:unclear|ambiguous|confusing to you)|(?:was|am) i not clear",
        r"(?:invisible|optional|a joke|a suggestion|a game) to you|(?:one|a single) (?:\w+,? ){1,4}without (?:an? )?(?:\w+ )?(?:mistake|breaking|error|apolog)",
        r"(?:do|did|does) (?:you|anyone) (?:\w+ )?(?:enjoy|get paid)|(?:am i|do i) (?:speaking|talking|stutter|supposed to)",
        r", (?:did|didn't|do|don't|are|can|can't|have|haven't|were|aren't) you\W*$",
        r"(?:were|are) you (?:even )?(?:listening|paying attention)(?! (?:on|to|for) (?!me|what|a word))",
        rf"{START}(?:really|seriously|for real|excuse me|hello|again|you what)\?|that's (?:the|your) (?:fix|solution|answer|plan)\?|^\W*_ ?\?",
        r"where (?:did|are|is|have|has) all my\b|what happened to (?:my|_|keeping)",
        rf"{START}(?:and )?who (?:said|decided|authori[sz]ed|approved|asked|told)\b(?! the)|guess who|whose (?:\w+ )?idea was",
        r"what in (?:the name|god's name|the (?:hell|world))|why would i (?:ever )?want|at what point (?:were|did|do|are|was) (?:you|it)",
        r"is there (?:any|a single|one) \w+ you|is that (?:all|the best|really all) you",
        r"how (?:does one (?:even|forget|manage|miss|fail)|do you (?:even |manage|forget|(?:get|mess|screw) [^.!?]{1,40} (?:wrong|up)))",
        r"how is it (?:that|possible that) you|how is (?:(?:this|that) )?_|(?:didn't|did|haven't) we (?:not )?(?:just|already (?:fix|discuss|go|agree|settle))",
        r"are you (?:ever )?going to [^.!?]{1,40} or (?:just|not|keep)|do you (?:not )?understand (?:that|what you|how (?:bad|much))",
        r"who \w+s [^.!?]{1,40}\?[?!]",
    )),
    (1, any_of(r"why (?:is|are|was|were) (?:there|my|our|the (?:\w+ ){1,2}(?:still|back|gone|suddenly|in))\b|why (?:did|would|are|do|have|didn't|haven't) you\b(?! (?:use|put|choose|pick|go with|recommend|prefer|need))|why you\b|what exactly|how exactly|how are we\b|why (?:does every|wasn't)|where (?:did|are|is|have|has) my\b|what(?:'s| is) (?:this|that|all this)\b|doing (?:here|there|in)\b")),
)  # fmt: skip
# "wtf is a monad" asks for the meaning of something.
CURSE = any_of(
    r"(?<!-)(?:wtf|w\.t\.f|wth|what the (?:actual )?(?:hell|fuck|heck))\b(?! is an? | does [^.!?]{1,40} mean\b)|^\W*the (?:hell|fuck)\b",
    r"(?:ffs|omfg|jfc|stfu|fucking hell|bloody hell|for crying out loud|for the love of \w+|good grief|(?:god ?)?damm?n? ?it|goddamn|(?:jesus )?christ(?=[,.!]|$| \w)|jesus(?=[,.!])|for (?:fuck|god|christ|heaven|pete|goodness)'?s?'? sake|(?:fuck|screw) (?:you|this|off))\b",
)
_OUTCRY: Kind = (
    (3, CURSE),
    (2, any_of(
        rf"{START}(?:oh,? )?(?:come on|unbelievable|unreal|seriously|honestly|enough|typical|figures|smh|facepalm|yikes|sheesh|give me a break|be serious|get real|just wow|good lord|dear god|my god|think(?=[.!])|focus|naturally|shocker|what a surprise|absolutely not){END}",
        r"no[,.!]? no[,.!]? no\b|^no{3,}\b|because of course\b|of course you (?!can|may|should|need|could|will|are|have)|i have no words",
        r"(?:^|[.!] )(?:one job|noted\.$)|and there goes\b|holy hell|shame on\b|let that sink in|(?:a bit|that's) rich\b|i take it (?:you|that|we|the)\b",
        rf"i mean it\b|i swear\b(?!\W*$)|, i swear|i beg\b|, my (?:foot|ass|arse)\b|[012]/10\b|(?:ugh+|sigh|god|dude|bro|oh|omg)\W+ ?no{END}|i'm begging",
        r"so much for\b|[.!?] (?:all of it|now|why)\.?$|🙄|🤦|😡|🤬|😤|😠|🤡",
    )),
    (1, any_of(r"(?:ugh+|a+rgh+|oi|gah|grr+|omg|oh my god|sigh|jeez|geez|dude|bro|bruh|mate|c'mon|as hell|fucking|fuck|bloody|damn|the hell|on earth|holy shit|seriously|honestly|frankly|come on|excuse me|lmao)\b|wow(?=\.)")),
)  # fmt: skip
_VERDICT: Kind = (
    (3, any_of(
        rf"{_MAIN}{_THIS}{_DEGREE} (?:{CENSURE}|not (?:ok|okay|cool|on|good enough|acceptable|professional|honest|serious|funny))\b(?! (?:for|if|when)\b)",
        rf"{START}(?:(?:\w+ly|so|such|just|very|what an?|an?|utter|total|pure|load of|pile of) ){{0,2}}(?:{CENSURE}|not (?:ok|okay|cool|good enough|acceptable|happy|pleased|impressed|helpful|amused|even close))(?: work| job| stuff| effort| answer)?{END}",
    )),
    (2, any_of(
        rf"(?<!i'm an )(?<!such an )(?<!error is )(?<!message is ){CENSURE}\b(?! (?:for|if|when)\b)",
        rf"{_MAIN}{_THIS}{_DEGREE} {DISLIKE}\b(?! (?:on|in|when|if|\w+ (?:case|idea of mine))\b)",
        rf"{START}(?:(?:\w+ly|so|such|just|very|what an?|piece of) ){{0,2}}{DISLIKE}(?: \w+)?(?: yet| ever)?{END}",
        rf"you(?:'re| are| get| got| really are)[^.!?]{{0,20}} (?:{DISLIKE}|slow|dumber)\b",
        rf"(?:not|isn't|wasn't|aren't|hardly) (?:even |really )?(?:an? (?:real |proper )?(?:fix|solution|answer|test|refactor|apology|explanation|excuse|review|summary|plan|improvement)|good enough|acceptable|even close|how (?:this|it) works|(?:debugg|test|fix|help|engineer|refactor)ing){END}",
        r"(?:not|isn't) an? (?:fix|solution|answer)\b|doesn't (?:count|make it (?:so|true|right))|(?:zero|no) (?:effort|thought|care|common sense|respect)",
        r"(?:completely|totally|utterly|entirely|all|so|plain|confidently|flat.out|dead|just) (?:wrong|false|untrue)\b(?! (?:for|on|in|when|if)\b)",
        r"(?:how|this|shockingly|(?:is|'s|was|are) (?:so|very|really)|^very|^so) (?:bad|poor)(?:ly)?\b(?! would| is it)|worse than\b",
        r"(?:even|much|way|getting|gets|got) worse\b|none of (?:it|this|that|them|these|your)\b|not (?:a single|one of|once)\b|even close\b",
        r"(?:is|'s) not (?:ok|okay)\b|the opposite of\b|(?:wrong\W+){2}|like (?:i'm |i am )?(?:talking|arguing|speaking|working) (?:to|with) an? \w+",
        r"talking to a (?:brick )?wall|(?:seen|had|get) better (?:\w+ )?from|not even (?:the (?:right|same)|one|a single|slightly|remotely)",
        r"(?:this|that|it) is (?:just |very )?(?:poor|no good|not good)(?: work)?(?=[.,!]|$)|like (?:pulling teeth|herding)|intern\b.{0,30}\b(?:would|could)",
        r"if an? (?:\w+ )?(?:contractor|intern|junior|employee|student|human|colleague|dev\w*) (?:handed|did|gave|sent|wrote|submitted|turned)",
        r"(?:gets? (?:people|someone|you)|(?:you'd|would) (?:be|get|have been)) (?:fired|sacked)\b",
    )),
    (1, any_of(rf"{DISLIKE}\b")),
)  # fmt: skip
_DISPLEASURE: Kind = (
    (2, any_of(
        rf"{_I}(?<!was) {UPSET}\b|{START}(?:\w+ly |so |very )?(?:fed up|sick of|tired of|not happy)\b",
        r"(?:driving|drives) me (?:\w+ )?(?:crazy|nuts|mad|insane|wall)|pissing me off|my (?:patience|nerves|sanity|trust)\b",
        rf"i find (?:it|this|that) (?:\w+ly )?(?:{DISLIKE}|{CENSURE})|last straw",
        r"i(?:'m| am) not (?:your|here to|paying|asking for (?:an? )?(?:excuse|apolog)\w*)\b|i (?:didn't|did not|don't) (?:hire|pay) you",
        r"never seen (?:anyone|such)|i hate (?:that|how|having to|it(?=[.!]))\b|hard to (?:justify|trust)\b",
        r"i(?:'d| would) rather have (?:\w+ ){0,2}(?:work|than)|last time i (?:let|ask|trust|use)",
        rf"{_I} (?:had (?:it|enough)|(?:can't|don't|do not) (?:believe (?:you|a word|any|this(?! work| is (?:done|so good)))|appreciate|accept|work like|keep (?:doing|\w+ing)|take (?:this|it)|even(?=[.!]|$| anymore)|know (?:how else|why i|what else))|trusted|regret|resent|expect(?:ed)? (?:you|an? (?:real|working|proper))|should(?:n't| never| not) have (?:let|trusted)|(?:don't|do not) (?:need|want) (?:(?:an? |your |another |more )?(?:lecture|excuse|apolog|essay|sermon|opinion)\w*|another {HANDIWORK}))\b",
        r"can't (?:\w+ )?(?:rely|count|depend|trust|leave you)\b",
        r"(?:switching|going back|moving) to (?:cursor|copilot|chatgpt|codex|gemini|another|a different (?:tool|model))|refund\b.{0,10}$",
        r"(?:do|doing|write|fix|finish) (?:it|this) myself",
    )),
)  # fmt: skip
_COLD_POLITENESS: Kind = (
    (2, any_of(
        r"with (?:all )?(?:due )?respect(?! to)|respectfully\b|(?:kindly|please) (?:refrain|stop \w+ing|explain (?:why|how) you|do not (?:ever|tell me))",
        r"kindly (?:stop|explain)|care to explain|explain (?:yourself|to me why)|(?:may|might|can) i (?:remind|suggest you|point out)|need i (?:say|remind)",
        r"(?:as|like) i (?:\w+ly|already|just|have) (?:said|told|stated|explained|asked)|i(?:'m| am) sorry,? but",
        r"i(?:'d| would) (?:prefer|rather) not (?:to )?(?:have to|discover|find|learn)",
        r"i(?:'d| would) (?:really )?(?:like|love) to (?:know|understand|hear) (?:why|how you|what (?:part|made|you were))|per my (?:last|previous|earlier)",
        r"let me (?:repeat|be (?:\w+ )?(?:clear|blunt)|spell|get this straight|say (?:it|this) again)",
        r"would(?:'ve| have) been (?:nice|good|helpful|polite|useful|lovely|great)",
        r"would be (?:\w+ly )?(?:nice|great|lovely) if you (?:actually|could actually|didn't|stopped|\w+ed)",
        r"(?:i'd|i would) (?:have (?:appreciated|thought|hoped|expected)|appreciate it if,? (?:you (?:stopped|didn't|did not|actually|would stop|would not|wouldn't)|just))\b",
        r"forgive me for|silly me for|pardon me for|(?:sorry|apologies) for (?:expecting|thinking|assuming you)",
        r"(?:had you|if you(?:'d| had)) (?:\w+ly |even |just )?(?:read|bothered|looked|checked|run|listened|tested|opened|paid)",
        r"you (?:could|might) (?:at least|have (?:just|at least|said|told|asked|checked|mentioned|warned)|try \w+ing)",
        r"(?:try|maybe|perhaps|how about|consider|imagine)\b[^.!?]{0,25}\b(?:actually|reading|thinking|listening)\b",
        r"before (?:you )?(?:claim|assum|tell\w* me|say\w* (?:it|that))\w*|just (?:say so|admit)",
        r"(?:nice|good|kind) of you to (?:mention|tell|let|finally|notice)|next time,? (?:you|ask|read|check|maybe|try|don't|tell)",
        r"(?:maybe|perhaps) (?:read|check|ask|test|look|run|try|don't)\b[^.!?]{0,60}\b(?:before|next time)\b|just once\b(?=[,.]|[^.!?]{0,60} without)",
        r"for a change\b|i see (?:we|you)(?:'re|'ve| are| have)\b|apparently (?:not|you|that's too)\b|, apparently\b",
        r"i (?:must|have to) (?:say|point out|remind|insist)|for the record,? (?:i (?:did not|didn't|never)|you)|note for the record|try to keep up",
        r"read what(?:'s| is) (?:on|in front|written)|(?:^|[.!?,] |please |you (?:must|should|need to|have to) )be more careful",
        r"i(?:'m| am) afraid (?:you(?:'ve| have)|(?:this|that) (?:is not|isn't|falls|won't do|simply))\b|i regret to (?:say|inform|report)\b|i take no pleasure",
        r"(?:i am|i'm) (?:obliged|forced|compelled) to|i (?:would|must) ask (?:that you|you to) (?:not|stop|refrain)|in future,? (?:please|kindly)",
        r"(?:common|professional|basic) (?:courtesy|decency)|it is customary",
    )),
)  # fmt: skip
# An order to leave off, which says that the agent is at it now.
_RESTRAINT: Kind = (
    (2, any_of(
        r"(?:^|[.!?,;:] |(?:please|just|now|and|you|kindly|so|god|crap|christ|man|seriously|shit|dude|bro|ugh|omg|fucking|ok|sake|you to) )(?:stop|quit)\.? (?:fucking |just |\w+ly )?(?!\w*thing\b|string|using|printing|calling|sending|supporting|polling|logging|tracking|processing|listening|watching|streaming|recording|running|serving|retrying|training)\w+ing\b(?![^.!?]{0,50} (?:if|when|once|after|at \d+|as soon as)\b(?! (?:i|you)\b))",
        r"(?:knock|cut) it (?:off|out)|hands off\b|(?:get|stay|keep) (?:out of|away from|off) my\b",
        r"(?:opinions?|comments|thoughts|advice)\b[^.!?]{0,30} to yourself\b",
        r"(?:don't|do not|stop) (?:try(?:ing)? to be|be(?:ing)?|get(?:ting)?) (?:so )?(?:clever|smart|cute|lazy)|what you (?:were|are) (?:asked|told)",
        r"enough (?:of|with|already)\b|less \w+,? (?:and )?(?:a (?:little|bit) )?more \w+ing|snap out of it|look at what you(?:'ve)? (?:did|done)(?= to|[.!]|$)",
        r"only do what\b|no more (?:excuses|apolog|guess|lies)|spare me|save the apolog|cut the (?:crap|bullshit|fluff|excuses)",
        r"(?:do|fix|finish) (?:it|this|the \w+) properly|learn (?:how )?to (?:read|count|listen|code)|think before you (?:act|type|speak)",
        r"(?:is not|isn't|won't|doesn't) (?:going to )?bring (?:\w+ ){0,2}back",
        r"(?:don't|do not|never) (?:you )?(?:ever [^.!?]{1,60} again|ask me what|blame|argue|lecture|patroni[sz]e|gaslight|insult|(?:tell me|say|claim) (?:it|that|you|something|to|what)|give me (?:that|excuses|another)|act like|_ me|do that to me)\b",
        r"(?:don't|do not|never) [^.!?]{1,50}\b(?:ever again|to me again|like that again)",
        rf"{START}(?:just |please |now |go )?(?:read|reread|re-read|look at|follow|answer)\.? (?:the\.? (?:\w+ing |damn |actual )?(?:question|instructions|error)\b(?! in| log| message and)|what i (?:\w+ly )?(?:wrote|said|asked|sent)\b(?! on| in)|my (?:\w+ )?(?:question|message|instructions))",
        r"get (?:your (?:act|shit)|a grip)|own (?:it|up|your)|admit (?:it|you)|(?:have|use|show) some (?:shame|respect|pride|sense|common sense|judge?ment|care)",
    )),
    (1, any_of(rf"{START}(?:just |please )?(?:stop|no|nope|wrong|put (?:it|them) back|start over|undo (?:it|that|this)|revert (?:it|that|this|all|everything)|fix it)(?: now)?{END}")),
)  # fmt: skip


BAD_OUTCOME: Kind = ((1, any_of(rf"(?<!no )(?<!no more ){HARM}\b")),)
_CONTRAST: Kind = (
    (1, any_of(
        r"(?:despite|in spite of|even (?:though|after|when)|although|instead|anyway|regardless|nevertheless|rather than|meanwhile|and yet|yet you|but you|and you|and then|only to|turns out|so-called|supposed(?:ly)?|alleged(?:ly)?)\b",
        r", not (?:an?|to|the|for|\d+|\w+ing)\b|and i (?:got|get|came back)\b",
        # A flat denial of what was just quoted: "You said it passes. It doesn't."
        rf"[.,?!] (?:and |but |well,? )?(?:it|they|there|that|you|i)(?:(?:'s|'re| is| are| was| were) no(?:t| such)?\b| {_AUX_NOT}(?: \w+)?{END})",
    )),
)  # fmt: skip
_SWEEPING: Kind = (
    (1, any_of(r"(?:literally|even|completely|totally|absolutely|utterly|entire|whole|at all|all of|all over|all (?:my|our|the)|half(?:way)?|every\w*|anything|a single|zero|none|never|simple|basic|trivial|obvious(?:ly)?|clearly|silently|quietly|secretly|blindly|casually|confidently|somehow|managed to|decided|bother\w*|went (?:ahead )?and|straight (?:to|into)|actual(?:ly)?|one[- ](?:line|word)r?|\d{2,} (?:\w+ ){0,2}(?:files?|lines?|errors|warnings|commits|dependencies))\b")),
)  # fmt: skip
STAKE: Kind = (
    (1, any_of(r"(?:my|mine|our|prod|production|to (?:main|master)|customers?|clients?|passwords?|secrets?|credentials|api key|public)\b")),
)  # fmt: skip
# These only colour a complaint. Alone they are a report of trouble.
COLOURS = (BAD_OUTCOME, _CONTRAST, _SWEEPING)
DENIAL = any_of(r"\w+n't\b|(?:not|never|no|nope|none|nothing|nobody|why|stop)\b")

# Praise as a sentence of its own, or as the frame of a deed. Beside a bad outcome it is irony.
MOCK_PRAISE = any_of(
    rf"{START}(?:(?:oh|ah|wow|just|well|yeah|sure|really|truly|absolutely|very|how|what an?|real|that's|gee|such an?),? ){{0,2}}{PRAISE}(?: (?:job|work|one|going|stuff|move|touch|effort|try|a lot|a bunch|so much|claude))?(?!,? but\b)(?:{END}|(?= (?:now|so|another|you|i love|how|that you|the way|for \w+ing|on \w+|to (?:see|know)|of you|\w+ing)\b))",
    r"i (?:just |really )?(?:love|like|adore) (?:how|that|the way|it when)\b",
)
_IRONY: Kind = (
    (2, any_of(
        r"(?:oh|ah),? (?:good|great|wonderful|fantastic|lovely|brilliant|perfect|joy|marvell?ous|splendid|excellent|look|goody|yes),? (?:another|more|an?|you|now)\b",
        r"oh,? (?:how )?(?:wonderful|marvell?ous|splendid|joy|goody|lovely|fantastic|brilliant)(?=[,.])|just what i (?:needed|always wanted)",
        r"(?:thanks|wow|great|oh),? i (?:just )?love (?:it when|how|having)|(?:that's|is) (?:certainly )?one way (?:to|of)\b",
        r"(?:a lot of|many) words (?:for|to)\b|(?:truly|really|absolutely) (?:world.class|inspired|groundbreaking|masterful)|what an? \w+ way to\b",
        rf"{START}ah,? yes\b(?!,? (?:i|you're|that|right|of|sorry|good))|, why not(?=[.!]|$)|(?:what|how) could (?:possibly )?go wrong|why didn't i think of",
        rf", (?:genius|einstein|sherlock|champ|professor){END}|slow clap|gee,? thanks|[.!] (?:so )?(?:thanks|cheers|thank you) for that\W*$",
        r"thanks a (?:lot|bunch)(?=\.|$)|yeah,? (?:that's|because) (?:totally|exactly|definitely|obviously)",
        rf"^{PRAISE}(?: job| work)?[.,] (?:an? (?:new|second|whole)|\d+ (?:new|more))\b|{PRAISE}[,.] (?:another|yet|even more)\b",
        rf"really (?:wanted|needed|love|enjoy) (?:to spend|spending)|{START}sure,? (?:just \w+|because)\b",
        r"such an? (?:simple|easy|small|basic) (?:task|thing|request),? and|such an? (?:helpful|great|smart|clever) (?:assistant|ai|bot),",
        r"real (?:helpful|smart|professional|mature)|cool cool|because (?:that's|who needs|obviously|why)|congratulations[,.] you",
        r"you _ (?:the|it|my|this|that)\b|your _ (?!(?:is|looks|works) (?:fine|good|great))",
    )),
)  # fmt: skip

# This reads the text as it was typed. A word in capitals may be a name, so only common ones count.
RAISED_VOICE: Kind = (
    (2, Phrase(r"(?:STOP|WHY|NO|DON'?T|YOU|WHAT|I)\b[ ,.!]+[A-Z']{2,}\b[ ,.!]+[A-Z]{1,}\b|^\W*(?i:no|broken)[.,!] (?i:again)\W*$|(?:[A-Za-z]+\. ){3}", re.NOFLAG)),
    (1, Phrase(r"\?\?|\?!|!\?|!!|(?:NO|NOT|DON'?T|STOP|NEVER|AGAIN|WHY|WHAT|WRONG|ONLY|STILL|MY|YOU|YOUR|ONE|TWO|THREE|TWICE|ALL|OTHER|THIS|THAT|SAME|JUST|TOLD|SAID|EVERY\w*|NOTHING|ENTIRE|WHOLE|BEFORE|ASKED|DO|DID|IS|THERE|RIGHT|NOW|PROD\w*|[A-Z]{3,}ED)\b", re.NOFLAG)),
)  # fmt: skip

# An order can scold, so these are read in all of the text. The rest are not read in orders.
SCOLDING = (_RESTRAINT, _COLD_POLITENESS, _OUTCRY, _RHETORICAL)
COMPLAINTS = (_UNASKED, _VERDICT, _DISPLEASURE, _REPETITION, _COST, _IRONY)
