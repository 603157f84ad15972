"""Keys and tokens that their issuer's prefix gives away."""

from collections.abc import Iterator

from limbica.redaction.values import Span, has_filler, pattern

# Each shape has a lower-case literal that must occur. Looking for it first spares most texts every
# pattern, and short commands the time to compile them. A group, if there is one, is the secret.
_SHAPES = (
    ("_", r"gh[pousr]_[A-Za-z0-9]{20,}"),
    ("github_pat_", r"github_pat_\w{20,}"),
    ("glpat-", r"glpat-[\w-]{20,}"),
    ("sk-", r"sk-(?:proj|ant|svcacct|admin|or)-[\w-]{20,}"),
    ("sk-", r"(?:(?<=\\[nt])|(?<![A-Za-z0-9]))sk-(?=[\w-]{0,40}[A-Za-z0-9]{20})[\w-]+"),
    ("k_", r"[sr]k_(?:live|test)_[A-Za-z0-9]{16,}"),
    ("whsec_", r"whsec_[A-Za-z0-9+/=]{24,}"),
    ("gsk_", r"gsk_[A-Za-z0-9]{40,}"),
    ("xai-", r"xai-[A-Za-z0-9]{40,}"),
    ("hf_", r"hf_[A-Za-z0-9]{30,}"),
    ("npm_", r"npm_[A-Za-z0-9]{30,}"),
    ("pypi-", r"pypi-AgE[\w-]{30,}"),
    ("lmb_", r"lmb_[\w-]{30,}"),
    ("akia", r"AKIA[A-Z0-9]{16}(?![A-Z0-9])"),
    ("asia", r"(?<![A-Z0-9])ASIA[A-Z0-9]{16}(?![A-Z0-9])"),
    ("aiza", r"AIza[\w-]{30,}"),
    ("ya29.", r"ya29\.[\w-]{20,}"),
    ("xox", r"xox[abeoprs]-[A-Za-z0-9-]{10,}"),
    ("xapp-", r"xapp-\d-[A-Za-z0-9-]{10,}"),
    ("hooks.slack.com", r"hooks\.slack\.com/(?:services|workflows|triggers)/([A-Za-z0-9/]{20,})"),
    ("sg.", r"SG\.[\w-]{22}\.[\w-]{40,}"),
    (":aa", r"(?<!\d)\d{8,10}:AA[\w-]{30,}"),
    ("eyj", r"(?:(?<=\\[nt])|(?<![\w-]))eyJ[\w-]{8,}+\.eyJ[\w-]{4,}+\.[\w-]{8,}"),
    ("bearer ", r"[Bb]earer ((?=[\w.~+/-]{0,64}\d)[\w.~+/-]{20,}=*)"),
    ("/api/webhooks/", r"discord(?:app)?\.com/api/webhooks/\d{1,30}/([\w-]{30,})"),
    ("_v1_", r"do[opr]_v1_[a-f0-9]{40,}"),
    ("shp", r"shp(?:at|ca|pa|ss)_[a-fA-F0-9]{32,}"),
    ("sq0", r"sq0(?:atp|csp)-[\w-]{22,}"),
    ("hv", r"hv[sb]\.[\w-]{24,}"),
    ("dapi", r"dapi[a-f0-9]{32}"),
    ("dckr_pat_", r"dckr_pat_[\w-]{20,}"),
    ("gocspx-", r"GOCSPX-[\w-]{20,}"),
    ("lin_api_", r"lin_api_[A-Za-z0-9]{30,}"),
    ("ntn_", r"ntn_[A-Za-z0-9]{30,}"),
    ("pplx-", r"pplx-[A-Za-z0-9]{30,}"),
    ("r8_", r"\br8_[A-Za-z0-9]{30,}"),
    ("sbp_", r"sbp_[a-f0-9]{40}"),
    ("sntry", r"sntry[su]_[\w+/=-]{30,}"),
    ("tskey-", r"tskey-[a-z]{3,8}-[\w-]{20,}"),
    ("glsa_", r"glsa_\w{30,}"),
    ("atatt3", r"ATATT3[\w=-]{40,}"),
    ("pmak-", r"PMAK-[a-f0-9-]{40,}"),
    ("dp.", r"dp\.(?:pt|st|sa)\.[\w.-]{30,}"),
    ("age-secret-key-", r"AGE-SECRET-KEY-1[A-Z0-9]{50,}"),
    ("sq", r"\bsq[apu]_[a-f0-9]{40}\b"),
    ("key-", r"(?<![\w-])key-[a-f0-9]{32}\b"),
    ("q~", r"(?<![\w~.-])[\w~.-]{3}\dQ~[\w~.-]{31,34}(?![\w~-])"),
    ("1//0", r"\b1//0[\w-]{30,}"),
    ("nrak-", r"NRAK-[A-Z0-9]{27}"),
    ("putty-user-key", r"Private-Lines: \d{1,3}\s((?:\s?[A-Za-z0-9+/=]{16,}+)++)"),
)
_PRIVATE_KEY = (
    r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----"
    r"(?:((?:[^-]|-(?!----)){0,20000}+)-----END [A-Z ]{0,40}-----"
    r"|((?:(?:\s|\\[rn])++[A-Za-z0-9+/=]{16,}+)++))"
)


def find_shapes(text: str, lowered: str) -> Iterator[Span]:
    for literal, shape in _SHAPES:
        if literal in lowered:
            for match in pattern(shape).finditer(text):
                if not has_filler(match[0]):
                    yield match.span(match.lastindex or 0)
    for match in pattern(_PRIVATE_KEY).finditer(text) if "private key" in lowered else ():
        # The frame alone, or around "...", is how people describe the file.
        if pattern(r"[A-Za-z0-9+/=]{8}").search(match[1] or match[2] or ""):
            yield match.span()
