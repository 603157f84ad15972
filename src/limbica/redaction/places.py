"""Secrets that their place gives away: in a URL, a header, a command or a statement of SQL."""

# ruff: noqa: E501 - an entry is easier to read on one line.

from collections.abc import Iterator

from limbica.redaction.scanning import Cued, Scan
from limbica.redaction.values import Span, is_made_up, is_placeholder, is_role

_ARGUMENT = r"""(?:"([^"\n]{1,200})"|'([^'\n]{1,200})'|([^\s"'`-][^\s"'`]{0,200}+))"""
_QUOTED = r"""(?:"([^"\n]{1,200})"|'([^'\n]{1,200})')"""
_SAME_COMMAND = r"\b(?:[^\n|;&]|(?<=\\)\n){0,300}?"
_USER_AND_PASSWORD = (
    r"""(?:"[^\s:"]{1,80}+:([^"\n]{1,200})"|'[^\s:']{1,80}+:([^'\n]{1,200})'"""
    r"""|[^\s:"']{1,80}+:(?!//)([^\s"'`]{1,200}+))"""
)


def _flag(programs: str, flag: str) -> tuple[str, str]:
    """A short flag means a password only to some programs: `-p` is also a port or a parent."""
    return programs, rf"\b(?:{programs}){_SAME_COMMAND} {flag}{_ARGUMENT}"


# Each place has lower-case literals, one of which must occur. The group that matches is the secret.
_PLACES = (
    # A password may hold "/" and "@", so it runs to the last "@". Digits and "/" are a port.
    ("://", r"://(?!(?:localhost|[\w-]{1,63}+\.[\w.-]{1,200}+):\d{2,5}/)[^\s:/@\[\]]{0,100}+(?:@[\w.-]{1,60}+)?:(?!\d{2,5}(?:[?#,)\]]|\\n|/(?:@|[^@\s]{0,200}[/?=])))([^\s\"'`<>]{1,200})@(?=[\w\[$<{/])"),
    ("://", r"://([A-Za-z0-9_-]{24,200}+)(?::|:x-oauth-basic)?@"),
    ("@tcp(", r"\w:([^\s:\"'`]{1,200})@tcp\("),
    ("jdbc:oracle|sqlplus", r"(?:jdbc:oracle:\w{1,8}:|sqlplus )\w{1,40}/(\S{1,200})@"),
    (
        "authorization",
        r"(?i)authorization\\?[\"']?\]?[ \t]{0,4}[:=,]>?[ \t]{0,4}\\?[\"'`]?"
        r"(?:basic|bearer|token|bot|api-?key|key|ssws|oauth|negotiate|ntlm|splunk) "
        r"(?!(?-i:[A-Z]?[a-z]{1,15}|[A-Z_]+)(?![\w+/=-]))([\w.~+/|:-]{6,}+=*+)(?!\()",
    ),
    ("basic ", r"\bBasic ((?=\w{0,40}[a-z][A-Z0-9])[A-Za-z0-9+/]{10,}+==?)"),
    ("cookie", r"(?i)\bcookie[\"']?: ?[\"']?(?:[\w.-]{1,60}+=[^\s;\"']{0,15}+; ){0,8}(?!_g|_fb|\w{0,20}consent)[\w.-]{1,60}=([^\s;\"']{16,}+(?:; [\w.-]+=[^\s;\"']{16,}+)*+)"),
    ("sig", r"(?i)[?&](?:sig|x-amz-signature|x-goog-signature|signature)=([\w%+/=-]{16,}+)"),
    ("curl|http|wget", rf"\b(?:curl|https?|wget){_SAME_COMMAND} (?:-[a-zA-Z]{{0,4}}[uU] ?|-a |--(?:proxy-)?user[ =]|--auth[ =]){_USER_AND_PASSWORD}"),
    _flag("mysql|mysqldump|mysqladmin|mariadb|7z|unrar", "-p"),
    ("sshpass", rf"\bsshpass -p ?{_ARGUMENT}"),
    _flag("mongo|mongosh|mongodump|mongorestore|mongoexport|mongoimport|cqlsh|cypher-shell", "-p "),
    _flag("docker login|podman login|az login|oc login|cf login|registry login", "-p "),
    _flag("redis-cli|valkey-cli", "-a "),
    _flag("sqlcmd|bcp|zip|unzip|mosquitto_pub|mosquitto_sub|ipmitool", "-P "),
    _flag("ldapsearch|ldapadd|ldapmodify|ldapwhoami", "-w "),
    _flag("secret set", "(?:--body|-b) "),
    _flag("ssh-keygen", "-N "),
    _flag("xfreerdp|wfreerdp|sdl-freerdp", "/p:"),
    _flag("psexec|rdesktop|evil-winrm", "-p "),
    ("wifi:", r"\bWIFI:(?:[A-Z]:[^;\n]{0,64}+;){1,3}P:([^;\n]{1,64}+);"),
    ("set password", rf"\bSET PASSWORD (?:FOR \S{{1,120}}+ )?= ?(?:PASSWORD\()?{_QUOTED}"),
    ("securestring", rf"ConvertTo-SecureString (?:-String )?{_QUOTED}"),
    ("/user:", rf"\bnet use [^\n]{{1,200}}?/user:\S{{1,80}}+ (?!/){_ARGUMENT}"),
    ("smbclient", rf"\bsmbclient{_SAME_COMMAND} -U ?[\w\\/.-]{{1,80}}%{_ARGUMENT}"),
    ("pass:", r"-pass(?:in|out|word)? [\"']?pass:([^\s\"']{1,200}+)"),
    ("htpasswd", rf"\bhtpasswd -[a-zA-Z]{{0,3}}b[a-zA-Z]{{0,3}} (?:\S{{1,200}}+ ){{1,2}}{_ARGUMENT}"),
    ("chpasswd", rf"\becho {_USER_AND_PASSWORD} ?\| ?(?:sudo )?chpasswd"),
    ("-stdin|sudo -s", rf"\becho (?:-n )?{_ARGUMENT} ?\| ?(?:sudo -S|[^\n|]{{0,200}}--password-stdin)"),
    ("identified ", rf"(?:\bIDENTIFIED (?:WITH \w{{1,40}} )?BY|(?:user \S{{1,80}}|') identified (?:with \w{{1,40}} )?by) {_QUOTED}"),
    (":5432:", r"(?m)(?:^|[ \"'])[\w.*-]{1,100}+:5432:[\w*-]{1,64}:[\w*-]{1,64}:([^\s\"']{1,200}+)"),
    (
        "phrase|mnemonic",
        r"(?i:(?:seed|recovery)[ _]phrase|mnemonic)(?: is:? | ?[:=] ?)[\"']?"
        r"(?![a-z ]{0,60}\b(?:the|and|you|for|with|not)\b)((?:[a-z]{3,8} ){11,23}[a-z]{3,8})\b",
    ),
)  # fmt: skip
# These places say less, so the value must look made up too.
_LIKELY = (
    ("snmp", rf"\b(?:snmp-server community|snmp(?:bulk)?(?:walk|get|set){_SAME_COMMAND} -c) {_ARGUMENT}"),
    ("community", rf"(?:\br[ow]community|(?i:snmp)[\w.-]{{0,10}}(?i:community)(?: ?[:=])?) ?{_ARGUMENT}"),
    ("enable secret|username ", rf"\b(?:enable|username \S{{1,40}}+(?: privilege \d\d?)?) (?:secret|password)(?: \d)? {_ARGUMENT}"),
    ("--user", rf"--user[ =]{_USER_AND_PASSWORD}"),
    ("add_user|change_password|net user|wpa_passphrase", rf"\b(?:add_user|change_password|net user|wpa_passphrase) (?:\"[^\"\n]{{1,60}}\"|\S{{1,60}}+) {_ARGUMENT}"),
    ("isakmp key", rf"\bisakmp key (?:\d )?{_ARGUMENT}"),
    ("service install", rf"\bcloudflared(?:\.exe)? service install {_ARGUMENT}"),
    ("mc alias", rf"\bmc alias set (?:\S{{1,200}}+ ){{3}}{_ARGUMENT}"),
    ("lftp", rf"\blftp{_SAME_COMMAND} -u [\w.@-]{{1,80}},{_ARGUMENT}"),
    ("auth ", r"(?m)(?:^|> )(?:AUTH|auth(?= \S+$)) (?!CRAM|SCRAM|XOAUTH)(?:\w{1,40} )?([^\s\"'`=]{1,200}+)(?=\s*$)"),
    ("user-secrets set", rf"user-secrets set \S{{0,80}}(?i:password|key|secret|token)\"? {_ARGUMENT}"),
    _flag("secret set", "--value[ =]"),
    ("securestring", rf"\bput-parameter(?=.{{0,300}}SecureString){_SAME_COMMAND} --value {_ARGUMENT}"),
    ("secret set|secret put|secret create|secrets create", rf"\b(?:echo|printf) (?:-n )?{_ARGUMENT} ?\|[^\n|]{{1,40}} secrets? (?:set|put|create)"),
    ("identified by", r"\bIDENTIFIED BY ([\w#$]{1,60}+)"),
    (":-", r"\$\{\w{0,60}(?:PASSWORD|PASS|SECRET|TOKEN|API_KEY):-([^\s}]{1,200}+)\}"),
    (":543|:643|:654", r"(?m)^[\w.*-]{1,100}+:\d{4}:[\w*-]{1,64}:[\w*-]{1,64}:([^\s\"':]{1,200}+)"),
)  # fmt: skip

_CUED_PLACES, _CUED_LIKELY = Cued(_PLACES), Cued(_LIKELY)
CUES = _CUED_PLACES.cues | _CUED_LIKELY.cues


def find_placed(scan: Scan) -> Iterator[Span]:
    for places, is_sure in ((_CUED_PLACES, True), (_CUED_LIKELY, False)):
        for match in places.matches(scan):
            value = match[match.lastindex or 0]
            if is_placeholder(value) or is_role(value):
                continue
            if is_sure or is_made_up(value):
                yield match.span(match.lastindex or 0)
