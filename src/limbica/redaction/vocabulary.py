"""The words by which a name is known to hold a secret, and a value to be none."""

from limbica.redaction.values import words

# Endings of a name, so that PGPASSWORD counts.
PASSWORDS = (
    *("password", "passwd", "passphrase", "passcode", "passwort", "kennwort", "wachtwoord"),
    *("contraseña", "senha", "sshpass", "requirepass", "masterauth", "storepass", "keypass"),
    *("dbpass", "rootpw", "bindpw"),
)
# The words for a password and for a key or token, as people write them in a sentence.
PASSWORD_WORDS = (
    *("password", "passphrase", "passcode", "passwort", "kennwort", "wachtwoord", "contraseña"),
    *("contrasena", "senha", "mot de passe", "mdp", "пароль", "пароля", "паролем", "hasło"),
    *("heslo", "lösenord", "passord", "adgangskode", "salasana", "jelszó", "şifre", "parola"),
    *("kata sandi", "mật khẩu", "密码", "密碼", "口令", "パスワード", "비밀번호", "비번", "पासवर्ड"),
    *("كلمة المرور", "كلمة السر", "رمز عبور", "סיסמה", "รหัสผ่าน", "κωδικός"),
)
KEY_WORDS = (
    *(
        "ключ",
        "токен",
        "секрет",
        "密钥",
        "密鑰",
        "秘钥",
        "金鑰",
        "令牌",
        "權杖",
        "キー",
        "トークン",
    ),
    *("シークレット", "키", "토큰", "clé", "clef", "jeton", "clave", "llave", "chave", "chiave"),
    *("schlüssel", "sleutel", "klucz", "klíč", "kľúč", "nyckel", "nøkkel", "nøgle", "avain"),
    *("kulcs", "cheie", "anahtar", "kunci", "khóa", "مفتاح", "کلید", "מפתח", "कुंजी", "คีย์"),
    "κλειδί",
)
# Beside a word for a key, these say that it is a public one.
PUBLIC_WORDS = (
    *("публичн", "открыт", "公钥", "公開", "公开", "공개", "öffentlich", "públic", "publiq"),
    *("pubblic", "publicz"),
)
SECRET_WORDS = words(
    """password passwd pass pwd pw passphrase secret secrets token key apikey auth authorization
    credential credentials creds salt pepper pat sessionid jsessionid phpsessid"""
)
# Before "key", "pass" and "code", these make it a secret.
SECRET_KEYS = words(
    """api secret private access account signing encryption master license licence app application
    client consumer subscription auth service role admin deploy hmac jwt shared preshared isakmp
    webhook ssh recovery product activation functions"""
)
ACCOUNTS = words(
    """db database mysql pg postgres redis smtp mail email ftp ssh admin root user wifi proxy auth
    become"""
)
GRANTS = words("api access auth refresh bearer bot session secret private security admin oauth")
LOCKS = words("door gate alarm safe garage lock lockbox pin access security recovery backup unlock")
# Before "key" or "token", these make it none.
HARMLESS = words(
    """public pub publishable primary foreign partition sort cache idempotency object routing row
    page next continuation pagination cursor sync cancellation cancel design color pad eos bos unk
    sep cls mask stop start end max min num per unexpected invalid host site gpg existing pull tls
    request render first second"""
)
# Names that end as a secret's does, and are none: packages, and words of sudoers and .NET.
OTHER_NAMES = words("jsonwebtoken tiktoken nopasswd publickeytoken secretkeyref")
# A name that starts with one of these is a flag or a function: `show_password`, `hashPassword`.
ACTIONS = words(
    "is has show hide use require allow enable get hash check validate verify forgot generate no"
)
# At a name's end, these leave it a secret: SECRET_KEY_BASE, DB_PASSWORD_PROD.
VARIANTS = words(
    "base value b hex prod production dev staging test live old new plain raw data str string v"
)
# At a name's end, these make it something about a secret: PASSWORD_FILE, token_type.
DESCRIPTIONS = words(
    """file path dir url uri endpoint name id ids type length len size count limit ttl expiry
    expires timeout header prefix field label policy env var arn ref version algorithm regex
    pattern fingerprint sha commit stdin"""
)
KEYWORDS = words(
    """none null nil undefined true false yes no on off str string text varchar char bytes int
    integer number bool boolean any unknown object optional required await new async function
    lambda self this value input args include omit same-origin write read bearer basic"""
)
# A string with one of these is a message, and no passphrase.
PROSE = words(
    """a an the is are was be must should not no your you to of for and or in with at please enter
    password passwords key token secret invalid required flag flags option options
    argument arguments requires needs takes expects when if that"""
)
# Of those, a passphrase made of a sentence may have these.
JOINERS = words("a an the to of for and or in with at")
# Words of a hint or an instruction, which a passphrase seldom has.
ADVICE = words(
    """characters chars least long length digit digits letters match see ask use used set same as
    from stored vault file user value leave blank empty here goes login account server database
    env environment variable it this i we they have has will can"""
)
# A form's label, in the languages that applications are most often translated into.
LABELS = words(
    "password passwort kennwort wachtwoord contraseña senha passe пароль hasło lösenord 密码"
)
# What people say of a password.
STATES = words(
    """wrong correct incorrect invalid valid empty blank weak strong secure insecure unsafe unique
    random secret private public simple complex common longer shorter stronger weaker better enough
    unknown hidden written stolen broken forgotten chosen given shown known taken unset reset set
    plaintext cleartext garbage rubbish nonsense gibberish compulsory mandatory necessary temporary
    elsewhere somewhere nowhere anywhere inside outside below above there lowercase uppercase
    numeric alphanumeric default standard robust history overkill obsolete legacy immune accurate
    adequate inadequate appropriate separate complete incomplete unusual intact unclear enough
    short valid fresh right false clear ready exact fixed bogus known never still plain small large
    prompt instead manually again first stale insufficient hashed encrypted missing expired
    unchanged changed updated disabled enabled error warning min max minimum"""
)
ADJECTIVE_ENDINGS = (
    *("ed", "ing", "ly", "ble", "ive", "al", "ous", "ful", "less", "ent", "ant", "ic", "ary"),
)
# Near a random value, these say that it is no secret.
PUBLIC_THINGS = words(
    """public pub publishable publickey pubkey id ids uuid guid kid jti hash hashed hashes sha md
    digest checksum integrity fingerprint thumbprint etag commit commits revision rev sum tx txid
    transaction address contract mint wallet trace span correlation request idempotency cache cached
    primary foreign partition row object page next cursor continuation pagination gpg pgp recv
    keyserver rsa dsa ecdsa kms site sitekey verification nonce image container pod build branch
    version file folder document doc sheet video user customer order tenant duplicate index redis"""
)
# Services start the ids of their objects with these, and some start keys that are meant to be seen.
ID_PREFIXES = words(
    """cus ch pi pm sub si in ii il evt acct txn tr po price prod plan seti cs we ba card
    req msg msgbatch toolu srvtoolu call resp rs fc chatcmpl cmpl run thread asst step batch file
    vs ft ftjob org user usr team ws proj prj dpl job task sess conv ord inv doc id trace span pk
    pub phc sha md blake ami vol snap sg vpc subnet index main chunk app gen client"""
)
# In a token's prefix, these say that it grants access.
KEY_PREFIXES = words("sk key api apikey pat tok token secret live prod access auth")
