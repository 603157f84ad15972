"""Each kind of secret and of look-alike that has a rule of its own. «» mark what must go."""

import re

import pytest

from limbica.redaction import redact

SECRETS = {
    "passed by position": [
        'new NetworkCredential("ann", "«sleepyfox»")',
        'DriverManager.getConnection(url, "app", "«sleepyfox»");',
        "jwt.sign({ id }, '«shhhhh-77»')",
        "page.fill('#password', '«Wint3r!x»')",
    ],
    "under a heading": [
        "| user | password |\n|---|---|\n| ann | «Wint3r!x» |\n| bo | «Summ3r!y» |",
        "user,password,role\nann,«Wint3r!x»,admin",
        "user\tpassword\nann\t«Wint3r!x»",
    ],
    "said far from its name": [
        "my password? it's «Fluffy#2019»",
        "password for postgres user = «elephant9»",
        "login ann@example.com / «Pa55w0rd!»",
        "the zip is encrypted, use «harmonica-73-Plum» to open it",
        "la contraseña del router es «Limonero2019»",
        "我的密码是«Wint3r!x»",
    ],
    "on the line after its name": [
        "API key\n«f3Kq9ZxP0aLm72VbQ1x8Zr»",
        "the api key for weather\r\n\r\n«3f9a1c7e5b2d8f604a9e1b7c3d5f2a86»\r\nuse it",
        "Вот API ключ\n«3f9a1c7e5b2d8f604a9e1b7c3d5f2a86»",
        "токен бота:\n```\n«f3Kq9ZxP0aLm72VbQ1x8Zr»\n```",
        "API-Schlüssel\n«7b1e4c9a-52d3-4f8e-9a61-3c5d7e2f8b40»",
        "这是密钥\n`«f3Kq9ZxP0aLm72VbQ1x8Zr»`",
        "логин и пароль от сервера\nadmin\n«Wint3r!x»",
        "password\n«Limonero2019»",
        "Пароль:\n«superpass»",
        "Passwort:\n«Zimowy#2024» bitte nicht speichern",
        "Here is my API key.\nUse it for the tests.\n«3f9a1c7e5b2d8f604a9e1b7c3d5f2a86»",
        "OpenWeather API\n«3f9a1c7e5b2d8f604a9e1b7c3d5f2a86»",
    ],
    "after its name in another language": [
        "ключ от апи «f3Kq9ZxP0aLm72VbQ1x8Zr», вставь его в конфиг",
        "зайди с паролем «Wint3r!x» и проверь",
        "APIキーは«f3Kq9ZxP0aLm72VbQ1x8Zr»です",
        "la chiave è «f3Kq9ZxP0aLm72VbQ1x8Zr».",
        "пароль:«Limonero2019»",
        "пароль: «Зима2024!»",
    ],
    "generated, with no name": [
        "the key I got from them yesterday, «f3Kq9ZxP0aLm72VbQ1x8Zr»",
        'client = WeatherClient("«f3Kq9ZxP0aLm72VbQ1x8Zr»")',
        "https://example.com/hooks/«f3Kq9ZxP0aLm72VbQ1x8Zr»",
    ],
    "made by a password manager": ["password: «sXR03BSW(0Gp»", "my password is «p=H,S7kvxG@R»"],
    "beside a user's name": ["user: ann  pass: «bluefinch»", "{ user: 'a', pass: '«qhvt mzek»' }"],
    "in a command": [
        "gpg --batch --passphrase «mango-tango» -d f.gpg",
        "xfreerdp /u:ann /p:«Wint3r!» /v:host",
        "mount -o username=ann,password=«sleepyfox»,vers=3.0",
        "SET PASSWORD FOR 'app'@'%' = '«sleepyfox1»';",
        "crypto isakmp key «Vpn!2020x» address 10.0.0.1",
        "WIFI:T:WPA;S:Home;P:«tigerlily9»;;",
    ],
    "digits": ["cvv is «441»", "The combination for the safe is «4471»"],
    "very long": [f"API_KEY=«{'a1B2' * 2000}» next"],
}

LOOK_ALIKES = {
    "a shape that is filled in": [
        "TOKEN=ghp_" + "x" * 36,
        "AKIA" + "X" * 16,
        "token: 00000000-0000-0000-0000-000000000000",
    ],
    "a word that stands in": [
        "API_KEY=example-api-key",
        'api_key="not-needed"',
        "password=REMOVED",
        'login("ann", "wrongpassword")',
    ],
    "a format's parts": ["postgres://USER:PASSWORD@HOST/DB", "curl -u username:password host"],
    "a variable": [
        "set PASSWORD=%1",
        "set TOKEN=%~2",
        "ALTER ROLE app PASSWORD :'pw';",
        "connect(password=password\n)",
        "username, password = split",
    ],
    "a name that ends as a secret's does": [
        "deploy ALL=(ALL) NOPASSWD: ALL",
        '"jsonwebtoken": "9.0.2-beta1"',
    ],
    "a version": ['"csrf-token": "^3.0.0 || ^4.0.0"', '"next-auth": "5.0.0-beta.19"'],
    "a label": ['<label for="password">Password:</label>', '"password": "Mot de passe"'],
    "a constant that names something": [
        'META_KEY = "io.example/protocolVersion"',
        'CONFIG_KEY = "__validator_config__"',
        'scopes = ["passwd:shell"]',
        "IMAGE_REL_ARM_TOKEN = 0x0005,",
    ],
    "code": [
        "private_key: ed25519.Ed25519PrivateKey,",
        "password: /^(?=.*[A-Z]).{8,}$/",
        "{password:b,rawPassword:x,zipCrypto:O}",
    ],
    "a list, not a table": ['    "password",\n    "rgb2gray",\n    "str2double",'],
    "under a line that names a key": [
        "I rotated the API key.\nThis is the commit.\n3f9a1c7e5b2d8f604a9e1b7c3d5f2a86",
        "if password:\n    pass",
        "the public key\nf3Kq9ZxP0aLm72VbQ1x8Zr",
        "публичный ключ\nf3Kq9ZxP0aLm72VbQ1x8Zr",
        "the commit that drops the API key\nfeature/drop-key-2",
        "reset the password\nPostgres16 is still down",
        "включи сборку\n3f9a1c7e5b2d8f604a9e1b7c3d5f2a86",
        "the key\n7b1e4c9a-52d3-4f8e-9a61-3c5d7e2f8b40",
    ],
    "a name that starts as a key does": [
        "re_export_all_v2_modules_2024",
        "API-Reference-v2-2024.md",
    ],
    "random, and public": [
        "the public key is f3Kq9ZxP0aLm72VbQ1x8Zr",
        "the token request failed, req_f3Kq9ZxP0aLm72VbQ1x8Zr",
    ],
}


@pytest.mark.parametrize("kind", SECRETS)
def test_a_secret_goes_once(kind):
    for line in SECRETS[kind]:
        left = re.sub("«[^»]*»", "[redacted]", line)
        assert redact(re.sub("[«»]", "", line)) == (left, line.count("«"))
        assert redact(left) == (left, 0)


@pytest.mark.parametrize("kind", LOOK_ALIKES)
def test_a_look_alike_stays(kind):
    assert [redact(line)[0] for line in LOOK_ALIKES[kind]] == LOOK_ALIKES[kind]
