"""Keys and tokens that their issuer's prefix gives away."""

from collections.abc import Iterator

from limbica.patterns import pattern
from limbica.redaction.scanning import Cued, Scan
from limbica.redaction.values import Span, has_filler, words

# Each shape has a lower-case literal that must occur. A group, if there is one, is the secret.
_SHAPES = (
    ("_", r"gh[pousr]_[A-Za-z0-9]{20,}"),
    ("github_pat_", r"github_pat_\w{20,}"),
    ("glpat-", r"glpat-[\w-]{20,}(?:\.[a-z\d]{2}\.?[a-z\d]{7,9}\b)?"),
    ("sk-", r"sk-(?:proj|ant|svcacct|admin|or)-[\w-]{20,}"),
    ("sk-", r"(?:(?<=\\[nt])|(?<![A-Za-z0-9]))sk-(?=[\w-]{0,40}[A-Za-z0-9]{20})[\w-]+"),
    ("k_", r"[sr]k_(?:live|test|prod)_[A-Za-z0-9]{16,}"),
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
    ("xox", r"xox[abceoprs]-[A-Za-z0-9-]{10,}"),
    ("xapp-", r"xapp-\d{1,10}-[A-Za-z0-9-]{10,}"),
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
    ("sk", r"\bSK[0-9a-fA-F]{32}\b"),
    ("pat", r"\bpat[A-Za-z0-9]{14}\.[a-f0-9]{64}\b"),
    (".atlasv1.", r"\b[A-Za-z0-9]{14}\.atlasv1\.[\w=-]{60,}"),
    ("at.", r"\b[ps]at\.[\w-]{22}\.[a-f0-9]{24}\.[A-Za-z0-9]{20}"),
    ("!", r"\b00[A-Za-z0-9]{13}![\w.-]{80,}"),
    ("api_org_", r"api_org_[A-Za-z]{34}"),
    ("xoxd-", r"xoxd-[\w/\\+%=-]{100,}"),
    ("flyv1 ", r"\bFlyV1 ([\w=,/+-]{100,})"),
    ("nrak-", r"NRAK-[A-Z0-9]{27}"),
    ("putty-user-key", r"Private-Lines: \d{1,3}\s((?:\s?[A-Za-z0-9+/=]{16,}+)++)"),
)
# After these, any long random run is a key. tests/redaction/test_shapes.py finds those that lack.
_PREFIXES = words(
    """A3- A3T ABIA ACCA ABSK AIK_CI_ AIK_SECRET_ AKCp API- AQ.Ab8 ATAT AstraCS: BBDC- BSA
    CCDB1_ CCIPAT_ CCIPRJ_ CLOJARS_ EAA EXO EZAK EZTK FLWSECK GR1348941 HRKU- LTAI PMAT-
    SWMKEY-1- SWMTKN-1- api_live apify_api_ apk_ bkaa_ bkaj_ bkar_ bkct_ bkua_ cfat_ cfut_ cmVmd
    cnvca configcat-sdk-1/ cog_ csa_ csk- dckr_oat_ ddo_ ddp_ dt0c01. duffel_ dvc_server_ essu_
    eyJrIjoi eyJtaXJv figd_ fio-u- glagent- glc_ glcbt- gldt- glffct- glft- glimt- gloas- glptt-
    glrt- glsoat- ico- ion_ lip_ llx- lsv2_ mdb_sa_sk_ mercury_production_
    mergify_application_key_ mlsn. napi_ nvapi- nyk_ ops_eyJ os_v2_ p8e- packagist_ pcsk_
    pdl_live_ persona_production_ phx_ pina_ pnu_ polar_ prf_ pscale_ pul- ramp_sec_ rdme_ re_
    rnd_ rootly_ rpa_ rubygems_ s-s4t2 samsara_api_ sb_secret_ sbp_ sgp_ sha256~ shippo_ sk-api-
    sk-lf- sk_car_ sm_aat_ sm_pat_ sm_sat_ tgp_v1_ tk-us- tss_ ucat_ unkey_ v1.0- vca_ vci_ vck_
    vcp_ vcr_ vtwn_ waka_ wandb_v1_ wrka xkeysib- xnd_production_ xoxe. zpka_"""
)
_CUED_SHAPES = Cued(_SHAPES)
CUES = _CUED_SHAPES.cues | {"private key"}
_STARTS = tuple(_PREFIXES)
_WITH_COLON = r"(?<![\w+/.~-])AstraCS:\Z"  # No run holds a colon, so this one stands before it.
_PRIVATE_KEY = (
    r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----"
    r"(?:((?:[^-]|-(?!----)){0,20000}+)-----END [A-Z ]{0,40}-----"
    r"|((?:(?:\s|\\[rn])++[A-Za-z0-9+/=]{16,}+)++))"
)


def find_shapes(scan: Scan) -> Iterator[Span]:
    text = scan.text
    for match in _CUED_SHAPES.matches(scan):
        if not has_filler(match[0]):
            yield match.span(match.lastindex or 0)
    for run in scan.runs:
        lead = pattern(_WITH_COLON).search(text, max(run.start() - 8, 0), run.start())
        start = (lead or run).start()
        whole = text[start : run.end()]
        if whole.startswith(_STARTS) and _has_random_body(key := whole.rstrip(".")):
            yield start, start + len(key)
    for match in pattern(_PRIVATE_KEY).finditer(text) if "private key" in scan.cues else ():
        # The frame alone, or around "...", is how people describe the file.
        if pattern(r"[A-Za-z0-9+/=]{8}").search(match[1] or match[2] or ""):
            yield match.span()


def _has_random_body(key: str) -> bool:
    """A path or a name may start as a key does, but is made of words."""
    body = key[max(len(prefix) for prefix in _STARTS if key.startswith(prefix)) :]
    in_words = sum(map(len, pattern(r"(?:(?<![^_./-])|[A-Z])[a-z]{3,}(?![a-z\d])").findall(body)))
    switches = len(pattern(r"[A-Za-z]\d|\d[A-Za-z]|[a-z][A-Z]").findall(body))
    is_file = pattern(r"\.[a-z]{2,5}$").search(body)
    is_random = len(body) >= 16 and switches * 8 >= len(body) and in_words * 2 < len(body)
    return is_random and not (is_file or has_filler(key))
