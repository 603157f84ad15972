"""How programs word their errors."""

# ruff: noqa: E501 - a pattern is easier to read on one line.

from limbica.language.cues import Cue

ERROR_CLASS = r"(?:\b[a-z][\w.]{0,60}\.)?\b(?:[A-Z]\w{0,60}(?:Error|Exception|Fault)|(?<=errors\.)[A-Z]\w+|(?<=exceptions\.)[A-Z]\w+)\b"
ERROR_CODE = r"\b(?:E(?:CONN[A-Z]+|NOENT|ACCES|PERM|ADDR[A-Z]+|TIMEDOUT|RESOLVE|NOTFOUND|NOSPC|MFILE|PIPE|BUSY|XIST|INTEGRITY|AI_AGAIN|HOSTUNREACH|NOMEM|ROFS|ISDIR)|ERR_[A-Z_]{4,}|SIG(?:SEGV|ABRT|BUS)|OOMKilled|CrashLoopBackOff|ImagePullBackOff|ORA-\d{5})\b"
NAMED = Cue(
    rf"{ERROR_CLASS}(?: \[\w+\])?(?=: \S|$)|{ERROR_CODE}|\b(?i:error|fatal(?: error)?|panic|exception)(?: ?\[?[A-Z]{{0,3}}\d+\]?(?: \(\w+\))?)?: +(?=\S)"
    r"|\b(?:ERROR|FATAL|CRITICAL)\]? +(?=\S)|^npm (?:ERR!|error) |^E {2,}(?=\S)|panicked at|Segmentation fault",
    0,
)
HINTED = Cue(r"\b(?:cannot|can't|could not|couldn't|unable to|failed|not found|no such|denied|refused|timed out|invalid|unexpected|undefined|unknown|unsupported|missing|mismatch|exceeded|already|expired|locked|rejected|not (?:set|allowed|permitted|supported))\b")  # fmt: skip
ANNOUNCED = Cue(r"\b(?:error|fails?|failing|getting|get|says|output)\b.{0,20}:$")
NO_ERROR = Cue(
    r"\s*(?:except|raise|throw|catch|class|def|return|import|from|if|assert|expect|at|File|console\.|log(?:ger|ging)?\.|print|//|#|\*|[+-] |error: \w+[,;]?$)\b"
    r"|.*(?:\*\*\* .*Error \d|ELIFECYCLE|[Cc]ommand failed|exit(?:ed with)? (?:code|status)|complete log of|aborting due to|could not compile|[;{]$)",
    0,
)
VARYING = Cue(
    r"(?<!\S)\S{1,200}?(?::\d+(?::\d+)?|\(\d+,\d+\)):(?=\s)|\b(?:at|in) \S{1,200}:\d+\S*|\b\w{1,10}://\S+|(?<![\w@'\"/-])(?:[A-Za-z]:|~|\.{1,2})?[\\/](?:[\w.@ -]{1,80}[\\/])+|(?<=['\"])/(?:[\w.@-]{1,80}/)+"
    r"|\b(?:on |at )?(?:line|column|col|position|pid|port|offset) \d+|\b(?:mon|tue|wed|thu|fri|sat|sun)\b,? \w{3} +\d+|\b[0-9a-f]{8,}\b|\b[0-9a-f-]{36}\b| \[\w+\]$|\blocalhost\b|\btmp\w{6,}|\b(?:[\w-]+\.)+(?:com|net|org|io|internal|local)\b"
)
STATUS = Cue(r"\b(?:status(?: code)?|http(?:/[\d.]+)?|returned|responded with|error:?) ?[:=]? ?([45]\d\d)\b")  # fmt: skip
SERVICE_PORT = Cue(r"(?::|\bport )(5432|3306|6379|27017|9200|5672|9092|11211|1433)\b")
FILLER_WORDS = frozenset(
    "a an the to of in on at for from with by is are was be been has have it this that and or as error errors fatal err npm e exception uncaught unhandled".split()  # noqa: SIM905
)
# An error that has only these words says nothing of its cause.
COMMON_WORDS = frozenset(
    """assert assertion assertionerror failed failure fail fails failing test tests passed expected
    received got equal true false none null not no found such file directory command exit code status
    process message something went wrong unknown occurred internal server request build check checks
    syntax invalid unexpected token permission denied operation aborted interrupted cancelled timed
    out timeout enoent eacces open but problem problems warning warnings skipped total running after s
    ms seconds minutes usage lint type compilation one more some previous user""".split()  # noqa: SIM905
)
SLIP = Cue(r"command not found|^Command aborted|interrupted by user|doesn't want to proceed")
NOT_THERE = Cue(r"command not found|missing script|no rule to make|unknown command|no such file")
