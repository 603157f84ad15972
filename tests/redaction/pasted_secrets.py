"""Model-labelled: secrets in the forms that people paste, and harmless texts that look like them.

In a secret's line, «» mark what must go. Every value is made up.
"""

# ruff: noqa: E501 - an entry is easier to read on one line.

SECRETS = r"""
DB_PASSWORD=«s3cr3t-Pa55»
export PGPASSWORD=«tulip»
PGPASSWORD='«p@ss w0rd»' psql -h db -U app
API_KEY=«9f8e7d6c5b4a39281706f5e4d3c2b1a0»
SECRET_KEY = '«django-insecure-7#k(2m!x$v@q^9z&w»'
SECRET_KEY_BASE=«a1b2c3d4e5f60718293a4b5c6d7e8f90»
AWS_SESSION_TOKEN=«IQoJb3JpZ2luX2VjEJr//wEaCXVzLWVhc3QtMSJH+x==»
aws_secret_access_key = «wJalrXUtnFEMI/K7MDENG/bPxRfiCYzq81hTkLm0»
aws configure set aws_secret_access_key «wJalrXUtnFEMI/K7MDENG/bPxRfiCYzq81hTkLm0»
MYSQL_PWD=«rootroot» mysql -u root
POSTGRES_PASSWORD: «postgres»
      - MYSQL_ROOT_PASSWORD=«example»
REDIS_PASS=«k9Lm2xQ»
SMTP_PASS="«abcd efgh ijkl mnop»"
JWT_SECRET=«supersecretvalue»
MAILGUN_KEY=«4f1c9a7be2d84c0fa3b6e5d7c8a91f20»
STRIPE_API_KEY_PROD=«zz81Kq0Pw»
$env:GITHUB_TOKEN = "«8d3b1f0c9e7a4d2b»"
set DB_PASS=«Winter2026!»
ENV API_TOKEN «t0k3n-9981-abc»
docker run -e POSTGRES_PASSWORD=«mysecretpassword» -p 5432:5432 postgres
{"client_id": "web", "client_secret": "«Zx8~Qk.2mPv_L0aR»"}
{"password":"«letmein»","user":"ann"}
{\"apiKey\": \"«k-77aa01bc93»\"}
{'refresh_token': '«1//0gLx9-Qw8ZkT»'}
"auth": "«YW5uOnMzY3IzdDk5MTIzNA==»"
password: «hunter2»
password: «swordfish»
  password: «correct horse battery staple»
db_password: "«Tr0ub4dor&3»"
password = «orchid»
spring.datasource.password=«Spr1ng!pw»
//registry.example.com/:_authToken=«0c1d2e3f-aaaa-4bbb-8ccc-9d8e7f6a5b4c»
client-key-data: «LS0tLS1CRUdJTiBSU0EgUFJJVkFURQ9x»
PrivateKey = «yAnz5TF+lXXJte14tji3zlMNq+hd2rYUIgJBgB3fBmk=»
psk="«our home network 77»"
requirepass «foobared»
machine api.example.com login ann password «tulips»
db.example.com:5432:shop:app:«Pg-pass-1»
<password>«M4ven!pass»</password>
<add key="ApiKey" value="«a81f-77c0-bb12»" />
- name: DB_PASSWORD⏎  value: "«kube-pw-12»"
define('DB_PASSWORD', '«wp_Pa55word»');
'password' => '«l4ravel!»',
os.environ["OPENWEATHER_API_KEY"] = "«b6907d289e10d714»"
const apiKey = '«c0ffee-1234-beef»';
password := "«g0pher$»"
api_key: str = "«live-55aa77»"
ds.setPassword("«J4va!pw»");
requests.get(url, auth=("ann", "«opensesame»"))
smtp.login("ann@example.com", "«qwpo eiru tyla»")
psycopg.connect(host="db", password="«marmalade»")
postgres://app:«pa/ss/w0rd»@db.example.com:5432/shop
postgresql://app:«p@ss@w0rd»@db/shop
mysql://root:«$ecr3t$»@localhost/db
mongodb+srv://ann:«Xy#9?z»@cluster0.example.net/test
redis://:«r3dis»@cache:6379/0
amqp://guest:«rabbit»@mq:5672
https://ann@example.com:«b1tbucket»@git.example.com/r.git
https://«a94a8fe5ccb19ba61c4c0873d391e987982fbbd3»@git.example.com/r.git
app:«g0-sql»@tcp(db:3306)/shop
jdbc:postgresql://db/shop?user=app&password=«jdbcpass»&ssl=true
jdbc:sqlserver://db;user=sa;password=«Str0ng!Pass»;encrypt=true
jdbc:oracle:thin:scott/«tiger»@db:1521/xe
host=db port=5432 user=app password=«libpqword» dbname=shop
Server=db;Database=shop;User Id=sa;Password=«letmein»;
Driver={ODBC};Uid=sa;Pwd=«0dbc-pw»;Encrypt=yes
DefaultEndpointsProtocol=https;AccountName=a;AccountKey=«Eby8vdM02xNOcqFlqUwJPLlm/K1SZ==»;EndpointSuffix=core
Endpoint=sb://x.example.net/;SharedAccessKeyName=Root;SharedAccessKey=«q7Lk+9Zx0aB=»
https://a.example.net/c?sv=2022-11-02&sig=«Rz9%2Bk1LmQ0pXw7Yt%3D»
https://api.example.com/v1?api_key=«77f0c1aa»&q=rain
https://example.com/cb?access_token=«2YotnFZFEjr1zCsicMWpAA»
https://maps.example.com/?key=«Zk81Lq09PxW3mN7vB2cR»
Authorization: Basic «YW5uOmh1bnRlcjI=»
Authorization: Token «9944b09199c62bcf9418ad846dd0e4bb»
Authorization: Bearer «abc123def»
headers = {"Authorization": "Bearer «mF_9.B5f-4.1JqM»"}
Authorization: «8f14e45fceea167a5a36dedd4bea2543»
curl -H "x-api-key: «d41d8cd98f00»" https://api.example.com
curl -H 'PRIVATE-TOKEN: «zq1x-88Lk»' https://git.example.com
Ocp-Apim-Subscription-Key: «3c5a1f9e0b7d»
Cookie: session=«9a8b7c6d5e4f3a2b1c0d9e8f»
curl -u admin:«changeit» https://ci.example.com
curl -sS --user 'ann:«my pass 1»' https://example.com
mysql -u root -p«R00t!pw» shop
mysqldump --password=«dumpling» shop
sshpass -p '«ssh-Pw-1»' ssh ann@host
docker login -u ann -p «d0cker-pw» registry.example.com
redis-cli -h cache -a «r3d1s» ping
mongosh -u ann -p «m0ngo» shop
sqlcmd -S db -U sa -P '«Sql!2026»'
vault login --token «s.9aK2mQ»
wget --password «gardenia» https://example.com/f
kubectl create secret generic db --from-literal=password=«k8s-Pw»
openssl enc -aes-256-cbc -pass pass:«0penssl»
keytool -list -storepass «changeit»
echo 'ann:«n3w-pw»' | sudo chpasswd
echo «hunter2» | sudo -S apt update
htpasswd -bc .htpasswd ann «ap4che»
CREATE USER app WITH PASSWORD '«pgsecretword»';
ALTER USER 'root'@'localhost' IDENTIFIED BY '«MyN3wPass»';
the test db password is «hunter2-Tr0ub4dor»
My password is «swordfish».
The wifi password is "«purple monkey dishwasher»"
the password for the staging box is «St4ging!», don't share it
I changed the root password to «Xk9#mP2v» yesterday
log in as admin with password «Adm1n2026»
use «Tr0ub4dor» as the password
«b4nana-Split» is the admin password
my API key is «7c4a8d09ca3762af61e5»
here's the token: «f3Kq9ZxP0aLm72Vb»
Here is my token «f3Kq9ZxP0aLm72VbQ1»
the client secret is `«aB3~x9.Qz»`
my PIN is «4821»
the door code is «90210»
creds: admin / «S3cret!x»
**Password:** «Welc0me1»
| password | «T4ble-pw» |
Password:⏎«N3xt-line»
Mein Passwort ist «Geheim123»
my seed phrase is «abandon ability able about above absent absorb abstract absurd abuse access accident»
pw: «qwerty12»
""".strip().splitlines()

_CODE = r"""
password = os.environ["DB_PASSWORD"]
password = os.getenv("DB_PASSWORD")
password = os.environ.get('PGPASSWORD', '')
password = getpass.getpass("Password: ")
password = input("Enter your password: ")
password = request.form['password']
password = self.password
self.password = password
self.api_key = api_key
this.token = token;
const token = await getToken();
const token = req.headers.authorization;
const { password } = req.body;
const apiKey = process.env.API_KEY;
const secret = process.env.JWT_SECRET!;
apiKey: import.meta.env.VITE_API_KEY,
password: req.body.password,
password: hashedPassword,
password: string;
password?: string
password: str
password: SecretStr
password: Optional[str] = None
token: str | None = None
api_key: Option<String>,
password: z.string().min(8),
password: { type: String, required: true },
password = models.CharField(max_length=128)
password = db.Column(db.String(128))
password_hash = generate_password_hash(password)
password VARCHAR(255) NOT NULL,
password TEXT NOT NULL
client = OpenAI(api_key=api_key)
connect(user=user, password=password)
connect(user=user, password=pw, host=host)
login(username, password)
def login(user, password=None):
if password == confirm:
if (token === null) return;
token = tokens[0]
token = lexer.next()
token = jwt.encode(payload, SECRET_KEY, algorithm="HS256")
secret = base64.b64decode(raw)
key = hashlib.sha256(data).hexdigest()
token := os.Getenv("TOKEN")
let token = std::env::var("TOKEN")?;
$password = $_POST['password'];
password = params[:password]
password: <%= ENV['DB_PASSWORD'] %>
SECRET_KEY = config("SECRET_KEY")
SECRET_KEY = settings.SECRET_KEY
api_key = API_KEY
password = new_password
access_token = response.json()["access_token"]
setPassword(e.target.value)
const [password, setPassword] = useState("");
localStorage.setItem("token", token)
data.get("password", "")
fields = ["username", "password", "email"]
fields = ("password", "password2")
<input type="password" name="password" />
<label>Password</label>
<Item key={item.id} />
showPassword: false
errors.password = "Password is required"
"password": "Password"
"forgotPassword": "Forgot it?"
password: "Must be at least 8 characters"
credentials: 'include'
WHERE password = ?
WHERE token = $1
SET password = :password
WHERE password = %s
headers = {"Authorization": f"Bearer {token}"}
Authorization: `Bearer ${token}`
sorted(rows, key=len)
for key, value in items.items():
    pass
""".strip().splitlines()

_SETTINGS = r"""
API_KEY=${API_KEY}
API_KEY=$API_KEY
API_KEY=
API_KEY=""
API_KEY=your_api_key_here
API_KEY=<your key>
API_KEY=xxxxxxxx
API_KEY=...
DB_PASSWORD=********
DB_PASSWORD=%DB_PASSWORD%
TOKEN=$(cat token.txt)
PGPASSWORD="$DB_PASSWORD" psql
password: ${{ secrets.DB_PASSWORD }}
password: "{{ vault_db_password }}"
password: !secret db_password
password: null
password = var.db_password
POSTGRES_PASSWORD_FILE=/run/secrets/db
PRIVATE_KEY=~/.ssh/id_ed25519
PWD=/home/ann/shop
PASSWORD_MIN_LENGTH=12
TOKEN_TTL=3600
ACCESS_TOKEN_EXPIRE_MINUTES=30
TOKEN_URL=https://example.com/oauth/token
max_tokens=4096
max_tokens: 1024
"total_tokens": 15230
"token_type": "Bearer"
pad_token="<pad>"
eos_token = "</s>"
tokenizer = "bert-base-uncased"
next_page_token: "CiAKGjBpNDd2Nmp2Zml2"
primary_key=True
cache_key = "user:42:profile"
partition_key: customer_id
key: value
key: npm-cache-v2
"key": "ArrowDown"
Idempotency-Key: 8e03978e-40d5-43e8-bc93-6894a57f9324
public_key = "MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcD"
secretName: tls-cert
secretKeyRef:⏎  name: db
id-token: write
auth: true
auth: oauth2
author: Ann Lee
PasswordAuthentication no
password_encryption = scram-sha-256
passwordless: true
bypass=cache2
salt_rounds = 12
keyboard: us-intl
keywords: python3, sqlite
session_id: 3f2b8c1e-9d4a-4b7e-8a6f-1c2d3e4f5a6b
postgres://app:${DB_PASSWORD}@db/shop
postgres://user:<password>@host/db
postgres://app@db:5432/shop
http://localhost:3000/@ann
http://localhost:8080/users?email=ann@example.com
https://example.com/@types/node
ssh://git@example.com:22/ann/shop.git
git@example.com:ann/shop.git
https://example.com/reset?token={token}
https://example.com/docs/api-key#rotation
Authorization: Bearer <token>
Authorization: Bearer $TOKEN
Authorization: Bearer YOUR_TOKEN
x-api-key: $API_KEY
curl -u "$USER:$PASS" https://example.com
curl -u ann https://example.com
mysql -u root -p shop
mysql -h db -P 3306
mkdir -p src/auth
docker run -p 8080:80 nginx
docker run -u 1000:1000 app
docker login --password-stdin
ssh -p 2222 ann@host
psql -p 5433 -U app
git push -u origin main
zip -r out.zip src
ssh-keygen -t ed25519
gh auth login
kubectl get secret db-2 -o yaml
openssl rand -hex 32
--password PASSWORD
--token-file token.txt
commit 9fceb02d0ae598e95dc970b74767f19372d61af8
sha256:e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855
id 550e8400-e29b-41d4-a716-446655440000
PASS src/auth.test.ts
--- PASS: TestLogin2 (0.01s)
tests/test_token.py::test_expiry PASSED
12 passed, 1 failed
pass: 12, fail: 0
SyntaxError: Unexpected token '<'
KeyError: 'password'
FATAL: password authentication failed for user "app"
Access denied for user 'root'@'localhost' (using password: YES)
Permission denied (publickey,password).
error: invalid token: expired
status code: 4040
exit code 1234
""".strip().splitlines()

_TALK = """
The password is wrong.
My password is too short
the password is incorrect, try again
The password is hashed with bcrypt.
The password is stored in 1Password
the password is required
The password is case-sensitive.
the password is 12 characters long
The password is SHA-256 hashed
the password was changed yesterday
The password is optional.
My password is terrible.
the password is somewhere in the wiki
The password for staging is in the vault.
I forgot my password again
Reset the password to something stronger
Password: must be at least 8 characters
Password reset emails take 5min
Add a password strength meter
password hashing uses Argon2id
Use the --password flag to give it
What is the password policy?
The token is expired
the token is valid for 24h
The token is a JWT
the token is base64-encoded
The token is HS256 signed
Each token is 4 characters or so
The token limit is 128k
token 4096 is the last
As a token of thanks, I baked bread
The API key is missing
the API key is in .env
the API key is `OPENAI_API_KEY`
Rotate the API key every 90 days
The key is consistency.
The key is under the mat
The key to success is practice
Key takeaway: start early
Key dates: 2026-03-01
The song's key is F#m7
Press the key F12
The primary key is user_id
The secret is butter.
The secret: let the dough rest
The secret to good bread is time.
Secret Santa is on 12/20
Victoria's Secret opened in 1977
My boarding pass is on my phone
First pass: rename the files
The mountain pass is 2100m high
I will pass 3 arguments
My passport expires in 2031
Pin the version to 3.11
GPIO pin 17 is the LED
The zip code is 94110
The code is 2000 lines long
Add salt to taste
The login is broken
login with Google and GitHub
Credentials are read from the environment
Basic authentication is enabled
Use Bearer tokens for the API
Authorization: required for all routes
The authorization code flow needs PKCE
Use bcrypt as the password hasher
The cookie is httpOnly
The session is 45min
a seed phrase is a list of words that you write down and keep for the day you need it
Our passwords are salted
""".strip().splitlines()

# The same references under other names, as each kind of name has rules of its own.
_REFERENCES = [
    form.replace("NAME", name)
    for name in ("client_secret", "authToken", "DB_PASS", "private_key", "passphrase")
    for form in (
        "NAME = load(path)",
        "NAME: ${VALUE}",
        "NAME = None",
        'NAME = ""',
        "NAME: config.auth.value,",
        "print(NAME)",
        "if not NAME:",
        "NAME is not set",
        '"NAME": "<fill in>"',
        "Set NAME in your shell first",
    )
]

HARMLESS = [line.replace("⏎", "\n") for line in (*_CODE, *_SETTINGS, *_TALK, *_REFERENCES)]
SECRETS = [line.replace("⏎", "\n") for line in SECRETS]
