"""Classes of English words for telling a rebuke, each as one group of a pattern.

They are in lower case, as `respelled` writes them. In a list, "~" stands for a space.
"""

# ruff: noqa: E501 - a phrase is easier to read on one line.


def one_of(words: str) -> str:
    return "(?:" + "|".join(words.split()).replace("~", " ") + ")"


# Verbs

PAST = one_of(r"""
    \w{2,}ed(?<!eed) agreed did done made broke broken wrote \w*written \w+wrote \w*stood took went
    gone got put left forgot forgotten said told gave given ran lost threw thrown blew blown kept
    sent undid undone redid chose chosen spent been were had set reset cut \w*built thought knew saw
    read misread reread let hid hidden cost shut swore tore torn stole drove bought brought caught
    fed held hit hurt meant paid quit shot stuck split burnt taken overrode overridden misled became
    began snuck swept spun reran ate fell froze slept sat sold led came dug bent spat drew mistook
    eaten \w+taken forbade sworn shown drawn
""")
# What is told with these is a help, or a fact about the agent.
HELPED = one_of(r"""
    helped fixed solved found saved nailed caught spotted cracked smashed crushed killed~it earned
    deserved? convinced persuaded inspired taught learned mentioned suggested recommended explained
    gave~me~(?:two|three|an?|some) listed showed asked described provided instructed guessed~(?:it|right) got~(?:it|this|me|that)
    did~(?:it|well|great|good|fine|exactly|the~right|an?~(?:good|great)) told~me~(?:about|to|how)
    made~(?:my|it~look|an?~(?:good|great|fair)|the~right) read~my~mind beat~me lost~me been
    were~(?:right|correct|saying|asking|about~to|going~to) worked cleaned saw noticed thought~of had~(?:it|the)~right
""")
# A plain correction names its slip with these.
SLIPPED = one_of(r"""
    forgot missed left~(?:out|an?|one|off) used wrote put added mis(?:spel|typ)\w+ typed named set
    returned stopped covered finished got said were had created swapped mixed called picked made~an?~(?:typo|small) spelled imported
""")
ORDERING = one_of(r"""
    add use make run try put keep go open update remove delete move change rename switch check take
    let's lets let hold carry explain do(?!~(?:you|i|we|they)\b) list reuse redesign refactor write
    fix set kill drop skip ignore show handle revert rebase rerun retry clean rewrite tell find give
    create build(?=~(?:an?|the|it|me)\b) implement replace print return throw raise send call leave
    mark treat turn swap split merge commit push pull deploy install search look read review help
    summari[sz]e draft generate convert sort wrap extract disable enable restore reset restart start
    undo redo cancel abort close cut trim strip bump pin hide display reject allow avoid prefer ask
    remind walk compare count translate simulate mock paste copy save fetch load parse validate mute
    investigate figure roll scrap scratch flag warn ensure verify include apply pick stick continue
    proceed resume finish break fail log(?=~(?:an?|the|it|every)\b) get bring point describe suggest
    document(?=~(?:the|it|how|why)\b) test(?=~(?:the|it|that|what)\b) have(?=~(?:it|the|an?)\b) wipe
    nuke overwrite discard force rip remember note assume pretend imagine don't do~not never always
    please(?=~\w) kindly plot exclude estimate disregard stop quit wait pause can~(?:we|you) could~(?:we|you) would~you
""")

# What the agent makes. To speak of one is to speak of the agent, even with no "you".
HANDIWORK = one_of(r"""
    answers? repl(?:y|ies) summary summaries apology apologies explanations? excuses? suggestions?
    attempts? refactor rewrite diff patch(?:es)? solutions? fix(?:es)? edits? status~(?:report|update)
    assistant session claude effort cleanup checklist paragraphs? words responses? lectures? claims?
    description commit~message promises? guess(?:es)? bot
""")

# Things gone wrong

HARM = one_of(r"""
    broke broken break(?:s|ing)?(?!~(?:\w+~){0,2}(?:down|up|out|into)\b) wrong worse worst mess(?:ed|es|y)? ruin\w+ wast\w+ lost gone
    corrupt\w+ destroy\w+ mistakes? damag\w+ disaster nothing useless dropped delet(?:ed|ing) wip(?:ed|ing)
    overwr\w+ ignor(?:ed|es|ing) skip(?:ped|ping) fak\w+ bad(?!~is) badly poor poorly nuked killed regress\w+
    opposite circles pretend\w* redo harder chaos unusable unreadable pointless false excuses? hid
    hid(?:es|ing|den) hack(?:s|y)? blank empty red fail(?:s|ed|ing) crash\w* slower stubs? todos?
    placeholders? hard-?cod\w+ swallow\w+ suppress\w+ silenc\w+ truncat\w+ leak\w+ expos\w+ bloat\w*
    stripped erased emptied vanished disappeared missing garbled mangled buried untested unfinished
    incomplete half-\w+ duplicat\w+ random(?:ly)? guess(?:ed|es|ing|work) assumed invent\w+ imaginary
    fiction\w* nonexistent non-existent bogus junk litter\w* clutter\w* spam\w* band-?aid workarounds?
    commented~out disabled bypass\w+ downgrad\w+ reintroduc\w+ contradict\w+ wall~of~text essays?
    hallucinat\w+ fabricat\w+ made-up untrue errors bugs conflicts incidents? outage unproductive
    backwards 404s? brick\w+ less~useful screw-?ups? blunders? typos incorrect made~up stuck mixed~up scrambl\w+ jumbl\w+ abandon\w* reverse[ds] trash\w+ wreck\w+ clobber\w+ neither loss slop worthless hid(?:e|es) miss(?:es|ing)?~the~point reverted redone lazy
    unnecessary needless\w* irrelevant unrelated unwanted screw\w*~up botch\w+ butcher\w+ sneak\w* dumber
    over-?(?:engineer|complicat)\w+ convoluted cheat\w* shortcuts? special-cas\w+ dodg\w+ stall\w+
    never~(?:existed|worked|ran|happened) missed~the~point gave~up
    lectur\w+ waffle fluff filler padding on~fire is~down are~down went~down took~(?:\w+~){0,2}down white~screen plain~?text
    not~(?:even~)?(?:fixed|working|done|finished|tested|true) 0/10
    (?:doesn't|don't|does~not|do~not|won't|can't|didn't|no~longer)~(?:even~)?(?:exist|work|compile|build|run|start|boot|load|parse|pass|open|launch|render|install|import|help|fix|log~?in|match)s?
""")
# A judgement on conduct, which is seldom passed on a mere thing.
CENSURE = one_of(r"""
    idiot\w* moron\w* donkey muppet clown incompeten\w+ incapable pathetic ashamed shameful disgrace\w*
    unacceptable unprofessional inexcusable indefensible irresponsible disappoint\w+ ridiculous bullshit
    rubbish nonsense infuriating appall\w+ a~joke clueless negligen\w+ careless\w* sloppy sloppiness
    reckless\w* dropped~the~ball amateur\w* mislead\w+ a~lie lies liar lying dishonest\w* deceptive
    deceit\w* cheating shambles train~?wreck dumpster~fire shoddy half-?~?(?:assed|arsed|baked) abysmal
    atrocious outrageous exasperat\w+ laziness insulting condescending patroni[sz]ing disrespect\w*
    rude arrogan\w+ presumptuous overreach\w* overstep\w* out~of~line uncalled~for sabotage vandalism
    gaslight\w+ sycophan\w+ grovel\w+ cop-?~?out slapdash slipshod substandard subpar laughable farce
    ludicrous unforgivable intolerable insufferable inept\w* thoughtless sneaky evasive embarrassment
    (?:poor|weak|low)[~-](?:effort|job|work|show|form|quality|judge?ment) unhelpful babysit\w*
    (?:bad|poor|lazy|terrible|awful)~(?:work|job|answer|excuse) counterproductive unproductive
    boggl\w+ not~your~finest beggars~belief
    regrettable unsatisfactory inadequate disconcerting falls?~(?:\w+~)?short goldfish
    the~(?:nerve|audacity|cheek|gall) wild~goose~chase all~over~the~place
    mortifying humiliating no~(?:help|use)~(?:at~all|what\w+) bad~(?:bot|ai|robot|claude|assistant)
""")
# These are said of tools and old code as readily.
DISLIKE = one_of(r"""
    useless worthless hopeless pointless garbage trash crap\w* shit\w* bs slop junk terrible awful
    horrible horrendous hideous dreadful absurd embarrassing lazy stupid dumb maddening frustrating
    exhausting annoying irritating tiring tiresome tedious grating painful unusable unreliable insane
    madness alarming worrying concerning unsettling troubling disturbing shocking astonishing baffling
    staggering catastroph\w+ disaster mess nightmare liability worst worse ugly lame gibberish overkill
    spaghetti monstrosity abomination unreal unbelievable sucks getting~old
""")
UPSET = one_of(r"""
    livid angry mad pissed fuming furious annoyed irritated frustrated upset unhappy displeased
    dissatisfied disappointed appalled horrified shocked stunned speechless baffled dismayed alarmed
    unimpressed embarrassed humiliated lost~for~words out~of~words mortified fed~up tired~(?:of|to) sick~(?:of|and) at~a~loss at~my~(?:limit|wit\S*)
    done(?=[.,!]|$|~with~(?:you|this)|~\w+ing) over~(?:it|this) losing~(?:it|my) this~close
    not~(?:\w+~){0,2}(?:happy|pleased|impressed|amused|thrilled|satisfied|ok|okay|comfortable)
""")

# Good words

PRAISE = one_of(r"""
    great nice brilliant wonderful fantastic perfect lovely awesome amazing excellent marvell?ous
    splendid terrific superb fabulous beautiful stellar outstanding impressive incredible genius
    congrat\w+ bravo well~done cool good super neat delightful charming classic classy yay hooray joy
    magnificent triumph remarkable phenomenal inspired bold cute clever smooth masterful top~(?:work|notch|marks) love
    thanks thank~you cheers
""")
WARMTH = one_of(r"""
    great good (?<=\w~)well helpful helped helps nice(?:ly)? beautiful(?:ly)? perfect(?:ly)? brilliant(?:ly)?
    wonderful(?:ly)? awesome amazing excellent fantastic lovely cool neat clever smart elegant sweet
    correctly cheer\w* smil\w+ laugh happy glad proud love\w* enjoy\w* fun kind(?!~of) outdone
    appreciated? congrat\w+ impress\w+ inspir\w+ thanks? thx grateful excit\w+ thrill\w+ passion\w*
    kudos legend lifesaver hero magic wizard cleaner clearer nicer tidy support(?:ive)? luck hope
    believe~in quickly fast yay woo+\w* haha\w* adorable cute incredible dreams? motivat\w+ stunning
    gorgeous proud blast rocks? journey treasure\w* precious priceless blessed rewarding hobby hobbies
""")

# Numbers and time

MANY = one_of(r"""
    two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty fifty
    \d[\d,]{0,9}k? several multiple many (?:a~)?(?:hundred|thousand|million|dozen)s?
""")
NTH = one_of(r"second third fourth fifth sixth seventh eighth ninth tenth hundredth millionth umpteenth nth \d+(?:nd|rd|th)")  # fmt: skip
WHILE = one_of(r"""
    minutes mins hours? days? weeks? months? morning afternoon evening night weekend saturday sunday
""")
