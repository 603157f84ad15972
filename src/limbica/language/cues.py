"""English phrases that say what a sentence does in a working session, whatever its subject."""

import re

from limbica.lazy import cached_property
from limbica.patterns import LazyPattern


class Cue(LazyPattern):
    """A pattern that is called to test a text. It ignores case, and the shape of an apostrophe."""

    def __init__(self, pattern: str, flags: int = re.IGNORECASE) -> None:
        super().__init__(pattern, flags | re.MULTILINE)

    def __call__(self, text: str) -> bool:
        text = text.replace("’", "'")
        if not self.may_match(text):
            return False
        if lower_case := self._for_lower_case:
            return lower_case.search(text.lower()) is not None
        return self.pattern.search(text) is not None

    @cached_property
    def _for_lower_case(self) -> re.Pattern[str] | None:
        """`re` skips an alternative by its first letter only where case matters: twice as fast."""
        if not self._flags & re.IGNORECASE or "(?-i" in self._source or "(?P" in self._source:
            return None
        source = re.sub(r"(\\.)|[^\\]+", lambda part: part[1] or part[0].lower(), self._source)
        return re.compile(source, self._flags & ~re.IGNORECASE)


ERROR = Cue(
    r"\b\w*(?:Error|Exception)\b(?=:| at\b| in\b)|\berrors?\.[A-Z]\w+|\bE(?:[A-Z]{5,}\b(?= \S*\d|"
    r":)|CONN)"
    r"|Traceback \(|\b(?:FATAL|ERROR|FAILED|ERR!)|\b(?:panic|fatal|error(?:\[\w+\]| TS\d+)?):"
    r"|(?i:segmentation fault|permission denied|command not found|exit (?:code|status) [1-9]"
    r"|\b(?:is|are|keeps?|started) (?:failing|crashing|broken|down|timing out)\b"
    r"|\b(?:fails|failed|crashed|crashes|died|dies|blew up|blows up|hangs|freezes|throws|panics|"
    r"segfaults|times out|won't (?:start|boot|build|compile|load)|(?:ci|build) is red)\b)",
    0,
)
FIX = Cue(
    r"\b(?:(?:root|underlying) (?:cause|problem|issue)|(?:real|actual|true) (?:cause|problem|"
    r"issue|bug|culprit|reason|fault|leak|source|trouble|mistake)|the "
    r"(?:cause|culprit|problem|issue|bug|fix) (?:was|is)|found (?:it|the)|caused by|turn(?:s|ed) "
    r"out|(?:was|is) actually|there it is|fixed|resolve[ds]|to fix|solution"
    r"|I(?:'ve| have| now)? (?:switched|replaced|changed|pinned|removed|raised|increased|added|set)"
    r"|(?:it|they|that|is|are) now \w+|no longer)\b"
)
PUSHBACK = Cue(
    r"\A\W*(?:(?:dude|oh|um+|ok)\W+)?(?:no|nope|nah|wrong|wtf|ugh|omfg|argh|stop|wait|hmm+)\b"
    r"|\bstill\b|\bsame (?:error|thing|problem|issue|result|crash|failure)|\bthe same(?:\W*$|,)|"
    r"\A\W*same\b"
    r"|\b(?:did|does|is|wo)(?:n'?t| not) (?:work|help|fix|it)|\btry again\b|\bunchanged\W*$"
    r"|\bno (?:luck|change|difference|joy|dice|better)\b|\bnothing(?: has)? changed\b"
    r"|\b(?:useless|wasted|you (?:broke|deleted|keep))\b|\bthat's not\b|\bnow (?:it|I get)\b"
    r"|\b(?:died|failed|crashed|broke|fails|red) again\b|\bfed up\b|\bsick of\b|\?!|\?\?"
)
APOLOGY = Cue(
    r"\A\W*(?:(?:I did|yes),? (?:and )?)?(?:(?:I'm|I am)(?: \w+)? )?(?:sorry|(?:my )?apolog|"
    r"I apolog"
    r"|my (?:mistake|bad|fault)|you(?:'re| are) (?:\w+ )?right|that(?:'s| is) fair|fair\b|"
    r"that was (?:my|wrong|careless))"
)
CONFIRMATION = Cue(
    r"\A\W*(?:(?:ok(?:ay)?|k|yes|yep|oh|ah|great|nice|perfect|brilliant|thanks?)\W+)*(?:(?:that|"
    r"this"
    r"|it|all|tests?)(?:'s| is| are| has)? (?:work(?:s|ed|ing)|fixed|(?:did|done) it|did the trick"
    r"|pass(?:es|ing)?|green|back up)|works|fixed|perfect|finally|that's it|thanks?|thank you|"
    r"lgtm)\b"
    # A few words of relief.
    r"|\A(?!.*\b(?:not|still|but)\b|.*n't\b)[^?\n]{0,40}(?:\b(?:finally|at last|phew|hallelujah)|"
    r"\b(?:stable|green|fine|ok|good|clean|gone|\w+(?:es|ks|ds|ts|ns)) now)\W*(?:thanks?\W*|"
    r"thank you\W*)?\Z"
)
# An assistant's answer to being told that it works.
RELIEF = Cue(
    r"\A\W*(?:(?:I'm |very )?glad\b|(?:good|great) (?:to hear|news)|you're (?:very )?welcome|"
    r"happy to help|my pleasure)"
)
# The user takes up something that the assistant has put forward.
CHOICE = Cue(
    r"\A\W*(?:(?:ok(?:ay)?|k|yes|yeah?|ya|y[eu]p|sure|fine|alright|right|then|so|good|great|"
    r"hmm+)\W+)*(?:(?:let's |lets |we'll |I'll |just )?(?:go (?:with|for|ahead with)|stick with|"
    r"pick|(?:do|take|use|try) (?:option|approach|number|plan|the (?:first|second|third|last|"
    r"former|latter))\b)|(?:option|approach|plan) (?:[a-d]|\d)\b|(?:the )?(?:first|second|third|"
    r"last|1st|2nd|3rd) one\b|(?:sold|deal)\W*\Z"
    r"|the (?:former|latter)\b|(?:[a-d]|[1-5])\W*(?:please|it is)?\W*\Z|agreed\b|sounds good\b"
    r"|makes sense\b|(?:let's )?do (?:that|it)\b|go ahead\b|yes\W*(?:please)?\W*\Z)"
)
UNFINISHED = Cue(
    r"\b(?:half[- ](?:done|finished|way)|partly done|partially (?:done|implemented|complete)|"
    r"unfinished|not (?:yet )?(?:been )?(?:implemented|finished|applied|wired up|migrated|tested|"
    r"deployed)|(?:not|n't) (?:\w+ ){1,5}yet\b|still (?:need|have|has|needs) to|still (?:to do|"
    r"to be|open|missing|pending|outstanding|stubbed|unwritten)|(?:left|remains?|"
    r"remaining) to (?:do|be)|remains? (?:open|unwritten|outstanding|undone)|(?:partly|"
    r"partially) \w+(?:ed|en)|part ?way (?:there|done)|yet to be|(?:did not|didn't|couldn't|"
    r"could not) (?:get to|finish)|what's left(?! of)|(?:not|n't) (?:been )?(?:started|written)|"
    r"(?:only|just|"
    r"still) (?:a (?:stub|placeholder)|stubbed)|ran out of time|don't let me forget|(?:remind|nag|"
    r"nudge|ping|poke|bug) me (?:to|about|later|at some|some ?time|before|next|in \w+)|(?:give me|"
    r"I need) a (?:nudge|reminder|prod)|I stopped (?:at|before|after))\b"
)
# What an assistant says around its work, and in nearly the same words each time.
FILLER = Cue(
    r"\A\W*(?:(?:now|first|next|good|great|perfect|ok(?:ay)?|alright)\W+)*(?:let me (?!explain)|"
    r"let's (?:check|look|see|run|commit|try|test|verify)|I'll \w+|"
    r"would you like|do you want me|want me to|shall I|should I|feel free|if you (?:have|need) any|"
    r"I hope|hope (?:this|that)|good luck|happy \w+ing|you're (?:welcome|absolutely right|right)|"
    r"(?:please )?let me know|(?:I'm )?glad\b|happy to help|my pleasure|(?:sure|certainly|"
    r"absolutely|of course|done|understood|got it|noted|checking|good|"
    r"great|perfect|will do|sounds good|no problem|I will|good (?:to (?:know|hear)|news))\W*\Z)"
)
STANDING = Cue(
    r"\b(?:always|never|prefer\w*|rather|must|from now on|can't stand|hate|dislike|avoid|allergic"
    r"|don't (?:ever|like|want|use|add|put)|(?:stop|quit) \w+ing|remember (?:this|that)"
    r"|no exceptions|(?:do not|don't|won't) ever)\b"
)

# Tools that do one job, so that taking up one is giving up the other.
_RIVALS = (
    "npm pnpm yarn bun, pip uv poetry pipenv pdm conda, jest vitest mocha, tabs spaces, "
    "webpack vite rollup esbuild parcel, postgres postgresql mysql mariadb sqlite mongodb, "
    "prisma drizzle typeorm sequelize, react vue svelte angular, maven gradle, eslint biome, "
    "flake8 ruff pylint, pytest unittest, cypress playwright selenium, docker podman, "
    "vim neovim emacs vscode, bash zsh fish, github gitlab bitbucket, aws gcp azure, "
    "django flask fastapi, redux zustand mobx, riverpod bloc, terraform pulumi, mypy pyright, "
    "jira linear, jenkins buildkite circleci travis teamcity, sendgrid mailgun postmark, "
    "sentry crashlytics bugsnag rollbar, heroku vercel netlify"
)
TOOLS = {name: job for job, names in enumerate(_RIVALS.split(", ")) for name in names.split()}
