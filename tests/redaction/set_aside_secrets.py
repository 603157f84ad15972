"""Model-labelled secrets and look-alikes by a writer who did not see the rules.

They measure the rules on forms that are new to them, so do not read them or adjust a rule to them.
«» mark what must go. Every value is made up, and ¦ breaks it so that no scanner takes it for real.
"""

# ruff: noqa: E501 - an entry is easier to read on one line.

_SECRETS = r"""
export OP¦ENAI_AP¦I_KEY=«sk-p¦roj-¦P1PG¦FmI9¦Ln_m¦Inc6¦nTv4¦k2rF¦u-Cy¦YXCs¦-oGI¦b7jZ¦cxq6¦7US0¦rELw¦0xGw¦Je7U¦mc17»
here's my github token «ghp_¦5KaE¦VmI9¦Rewi¦WVbl¦owAU¦dREz¦p5jx¦8Nfb¦yHrl» can you open the PR
DA¦TABASE_¦URL=pos¦tgres:¦//¦orders_¦app:«Tarn¦7-wi¦cket¦-Gul¦ly»@db¦.exampl¦e.com:5432/orders
curl -H "Au¦thoriza¦tion: Bearer «DQfH¦L64d¦j4jx¦D6Ps¦ESUv¦pWGk¦imMq¦dqwO¦by3y¦9NPu¦TiO5¦V8U0»" https:¦//¦api.exa¦mple.co¦m/v2/in¦voices
the staging password is «plum¦Otte¦r!48¦2»
[default]⏎region = eu-west-2⏎aw¦s_secre¦t_acces¦s_key = «NFVd¦cVus¦Roa4¦V89D¦LuTM¦emlx¦J/4Q¦wzBD¦j8xi¦2hVB»
mysql -h my¦sql.exa¦mple.ne¦t -u report -p«Kq8v¦Lm2z¦Rt» sales
st¦ripe.ap¦i_key = "«sk_l¦ive_¦owLW¦JaJR¦IacH¦a8Vc¦4yl8¦BEwu¦UV4n¦549G»"
SL¦ACK_BOT¦_TOKEN=«xoxb¦-423¦6638¦8035¦1-94¦8833¦7112¦950-¦UOMN¦qb15¦eVK9¦JdtC¦IRUz¦OxI6»
services:⏎  db:⏎    image: postgres:16⏎    environment:⏎      PO¦STGRES_¦PASSWOR¦D: «harb¦ourl¦amp9¦1»
git clone https:¦//oauth2:«glpa¦t-hp¦7g70¦JKUx¦p88S¦eZ3w¦Rl»@gi¦t.examp¦le.org/¦platfor¦m/infra¦.git
{"client_id": "da¦shboard¦-web", "cl¦ient_se¦cret": "«Cwhu¦MuMd¦ye4s¦EZhJ¦sPKL¦8xHV¦MKpY¦muxk¦LUCV¦hOdU»"}
redis:¦//:«m7KL¦QCR3¦hCsc¦Yiph¦Dwvd¦2s»@ca¦che.exa¦mple.co¦m:6379/2
X-API-Key: «e5df¦f5bb¦0a6a¦edc5¦1960¦cd13¦7edb¦a822»
log in as marta with «Birc¦h&Ke¦ttle¦73» and check the billing tab
//¦npm.exa¦mple.co¦m/:_authToken=«npm_¦OvPz¦cECD¦x8YA¦jzYL¦0sNG¦yeWA¦4Yjx¦2CqN¦A0zJ»
Se¦rver=sq¦l.examp¦le.com;Da¦tabase=¦Payroll;User Id=svc_pay;Password=«N0rt¦h!Fe¦rry_¦26»;En¦crypt=T¦rue;
why does https:¦//¦maps.ex¦ample.c¦om/api/¦geocode?ad¦dress=L¦eeds&key=«AIza¦maWJ¦m9mH¦R4wL¦ZuI3¦0hPk¦RLVm¦_Ru1¦duv9¦Gej» give me a 403
docker login re¦gistry.¦example¦.com -u ci --password «L0Fc¦No8y¦uFKy¦jZqY¦zzSG¦0NgQ¦8RJT»
SECRET_KEY = '«djan¦go-i¦nsec¦ure-¦7m2h¦s1w8¦6xua¦2t74¦mz5f¦#xlu¦zkdd¦fgj5¦6!j9¦a7g2¦eke1¦zh5s¦gs»'
-----BEGIN OPENSSH PRIVATE¦ KEY-----⏎«wuvE¦Peab¦O8hu¦mtDb¦u+A9¦htl8¦6rlo¦HAxL¦WgRo¦jJZc¦tD/0¦JUpl¦NTyh¦qs3G¦gvWg¦iCnY¦3CRB¦zt⏎Y¦sgHZ¦98dl¦PIWP¦Agyn¦ciUT¦ugKy¦7vCY¦O7Ua¦GEPA¦Ce0k¦6oMT¦tF1W¦MCiy¦HUC9¦0x6q¦ankA¦cuMb¦h⏎2A¦l5vy¦3nTJ¦4fWs¦2/ZT¦jU9T¦itu1¦tAiL¦2/LU¦+GZc¦7Y11¦8AHU¦aj5A¦7Gyk¦gNlB¦1CkS¦qsiM¦b0rI¦⏎ITf¦yVLL¦GTT2¦LvxM¦cCM6¦diTQ¦Zzyb¦5KUq¦clxq¦JjVt¦D/X=¦=»⏎-----END OPENSSH PRIVATE¦ KEY-----
sp¦ring.da¦tasourc¦e.usern¦ame=inv¦entory⏎sp¦ring.da¦tasourc¦e.passw¦ord=«inv3¦ntor¦y$Mo¦ss»
Cookie: theme=dark; sessionid=«3ccj¦qq2m¦2ns2¦pico¦zcbs¦0ka6¦12py¦bbk1»
use this for anthropic: «sk-a¦nt-a¦pi03¦-UuZ¦9f7o¦QmUJ¦OrPd¦KYss¦qjE1¦_lhJ¦M7xX¦tPle¦KWBX¦iVI9¦UpD6¦spBd¦1OcG¦aLio¦s0BQ¦BhfJ¦vmr_¦iZy4¦52nL¦oJEN¦CWJ9¦9UYe¦swAA»
mongodb+srv:¦//analytics:«p%40¦rsni¦p%21¦Road¦8»@cl¦uster0.¦example¦.net/ev¦ents?re¦tryWrit¦es=true
PGPASSWORD='«velv¦et-a¦ncho¦r-09»' psql -h pg¦.exampl¦e.org -U admin
<server>⏎  <id>releases</id>⏎  <username>deployer</username>⏎  <password>«Mv9#¦cobb¦leRu¦n»</password>⏎</server>
this jwt gets rejected: «eyJh¦bGci¦OiJI¦UzI1¦NiIs¦InR5¦cCI6¦IkpX¦VCJ9¦.eyJ¦zdWI¦iOiI¦4ODQ¦xIiw¦icm9¦sZSI¦6Im9¦wcyJ¦9.bM¦GKLu¦C5kw¦bGUe¦NXje¦s6Eb¦38mx¦uCKx¦brQe¦KPXn¦4Lpv¦E»
sshpass -p '«rasp¦8err¦yJam»' ssh pi@ga¦rage.ex¦ample.n¦et
const mailer = new Mailer({ apiKey: '«SG.l¦p0AL¦Xvpy¦jv9t¦x5Po¦WdDi¦E.C5¦6s-U¦ZTc8¦F7ID¦e1RC¦bnUF¦LXw8¦0-mi¦bt6Q¦0mN9¦6Jc9¦r»' });
The passphrase for the signing key is "«copp¦er g¦eese¦ wan¦der ¦uphi¦ll s¦lowl¦y»".
machine fi¦les.exa¦mple.co¦m⏎login backup⏎password «Zt4q¦Will¦ow88»
$env:AZ¦URE_CLI¦ENT_SEC¦RET = "«YWc8¦Q~vt¦6TV4¦k-Sb¦6vrh¦p191¦sTkG¦NxSu¦fLTW¦vU2O»"
post alerts to https:¦//¦hooks.e¦xample.¦com/ser¦vices/T¦04KQ2M7¦A/B06RX¦1P9C/«Q5kI¦RQOR¦voYK¦CtBM¦JU3D¦MpqL»
apiVersion: v1⏎kind: Secret⏎metadata:⏎  name: broker⏎data:⏎  password: «RCSo¦vBZN¦GJ03¦hSuQ¦YhDn¦Yf==»
curl -u jenkins:«cee3¦24dd¦3fd3¦748c¦07e6¦d319¦a778¦986e¦b4» https:¦//¦ci.exam¦ple.org¦/job/ni¦ghtly/b¦uild
HF_TOKEN=«hf_n¦o16h¦9yu9¦nLPX¦Zp6U¦7Vdn¦kjwD¦DbOs¦pWlj¦S» python train.py --epochs 3
define( 'DB_PASSWORD', '«w0rd¦y^Pe¦lica¦n5»' );
pw for the admin panel: «Sund¦ial2¦291»
amqps:¦//worker:«zYgm¦ouDs¦SpBN¦imsu¦yx»@mq¦.exampl¦e.com/j¦obs
Au¦thoriza¦tion: Basic «fwtZ¦cHqs¦q5ol¦q2xX¦hRaB¦blUJ¦t5mD¦BdzL¦jV23¦dt==»
db_username = "root"⏎db_password = "«Quar¦ry.F¦inch¦.640»"
webhook signing secret is «whse¦c_cu¦HFyp¦hO0U¦40ZC¦kZ0y¦eOK2¦gi5g¦VPLx¦Wm», verify the payloads with it
Ac¦countNa¦me=medi¦astore;AccountKey=«5WPW¦Kw2G¦4hiQ¦GJiU¦05O7¦CEVq¦ejtn¦Oghb¦TFE7¦Bv4I¦tX2w¦D8+z¦N92M¦YCwq¦SBBn¦9ahd¦+hVC¦X8zC¦08TP¦2eSv¦+r/X¦m6==»;Bl¦obEndpo¦int=htt¦ps:¦//¦blob.ex¦ample.n¦et/
vault login «hvs.¦yu1X¦oZzm¦kR_n¦23pv¦E63z¦doo2¦W40f¦sU_-¦5hF1¦uLZU¦gFgG¦QjBM¦PycJ¦LuSj¦5gJJ»
[smtp]⏎host = ma¦il.exam¦ple.org⏎user = noreply⏎pass = «tr0m¦bone¦Sala¦d»
I changed it to «Mapl¦e_Tr¦am_7¦7!» so try signing in again
[pypi]⏎username = __token__⏎password = «pypi¦-AgE¦IETc¦dWww¦Kft6¦7L0R¦I5YA¦eTmP¦f952¦vmH5¦BD28¦SEGi¦l3GM¦_9Ad¦A-HZ¦sMkr¦Lkwg¦Qr6D¦gOUD¦IbsC¦sJTu¦wqLi¦l»
conn = ps¦ycopg2.¦connect(host="wa¦rehouse¦.exampl¦e.com", user="etl", password="«lich¦en44¦Drum»")
./agent register --url https:¦//¦runner.¦example¦.com --token=«U5X0¦NJO3¦QCU8¦INDN¦89Y6¦RX7Q¦ZKVC¦2»
JW¦T_SIGNI¦NG_SECR¦ET="«7f2c¦719e¦c5c6¦ca49¦b667¦cb2f¦b529¦8e7b¦40dc¦b8eb¦762c¦4859¦e2b2¦ff8a¦c42e¦ea79»"
ssid="Workshop"⏎psk="«blue¦bicy¦cleb¦aske¦t»"
https:¦//¦files.e¦xample.¦com/exp¦orts/q3¦.zip?ex¦pires=1¦7900000¦00&sig=«RbRw¦8aCh¦ZLuk¦tg1M¦1mh5¦OiwA¦MZdf¦9im8¦1bL9¦j37z¦kmZI»
twilio auth token -> «7f55¦9276¦c517¦80dc¦b228¦c556¦068c¦f58b»
keytool -list -keystore release.jks -storepass «Andr¦0idF¦jord»
ENV SE¦NTRY_AU¦TH_TOKE¦N=«sntr¦ys_H¦o0AP¦FMte¦UFA6¦uLl4¦nfeq¦mu56¦Zggs¦wjZA¦mrS8¦f8YB¦dbAF¦ZTOM¦gdrm¦nHWa¦19s»
das Passwort für den Testserver ist «Apfe¦l$tr¦udel¦58»
my bot's token is «4297¦6952¦34:A¦AJgS¦9gUh¦5Fb5¦6sBV¦cg2U¦ZDUM¦r3gq¦8l0O¦Sr», make it reply to /start
jdbc:mariadb:¦//¦maria.e¦xample.¦net:3306/crm?user=crm&password=«Gx7p¦ebbl¦eNin¦e»
re¦q.Heade¦r.Set("X-¦Auth-To¦ken", "«4796¦ab54¦-ec6¦b-45¦3e-a¦9a3-¦8f2d¦7c64¦8237»")
app won't boot with this env:⏎PORT=8080⏎LO¦G_LEVEL¦=debug⏎SE¦SSION_S¦ECRET=«ahFD¦nkiY¦E5Wq¦fceg¦FFDt¦N6Kb¦djg6¦nqa3¦Rrsa¦DCn9»⏎WORKERS=4
gh auth says bad credentials for «gith¦ub_p¦at_W¦pbWs¦bn54¦oUsE¦r3So¦TtuG¦1_Vr¦gk2Z¦pjY0¦S6H5¦paJj¦7H5r¦RdhV¦QAHH¦yNtM¦wJNU¦t0lz¦yhFF¦KlZW¦mjJb¦i43c¦0»
my¦sql+pym¦ysql:¦//shop:«Cind¦er_4¦2_mo¦th»@rd¦s.examp¦le.com/¦shop?ch¦arset=u¦tf8mb4
root password on the box is «gl4c¦ierS¦poon», go ahead and install nginx
PR¦IVATE-T¦OKEN: «glpa¦t-Wr¦xjye¦EAYQ¦9j6a¦78kd¦dt»
client = OpenAI(api_key="«sk-p¦7UAR¦JryC¦VEns¦AjvM¦6tzt¦6KM9¦nf5W¦hPzb¦Fsir¦BjSe¦5DOa¦XG4»")
redis-cli -h re¦dis.exa¦mple.or¦g -a «9gMJ¦Dimj¦XuvN¦NCnm¦f3eC» ping
production:⏎  adapter: postgresql⏎  host: pg¦.exampl¦e.net⏎  username: rails⏎  password: "«This¦tle#¦Barg¦e19»"
wss:¦//¦stream.¦example¦.com/fe¦ed?ac¦cess_to¦ken=«rFjm¦8TOr¦vX0v¦oADW¦AfTp¦zRFC¦fVC8¦c1kG¦eXOj¦nCyZ¦C-»
set -x DI¦GITALOC¦EAN_TOK¦EN «dop_¦v1_0¦2585¦9f49¦dd8d¦54bd¦5ec0¦736b¦e12e¦dc48¦b592¦4fa7¦d372¦152d¦a89e¦0541¦d333¦a8b»
creds are ops@example.com / «Waff¦le-I¦ron-¦306»
{"auths":{"re¦gistry.¦example¦.com":{"auth":"«leK6¦UmWf¦sTbw¦QhBw¦BKNu¦K9iO¦VXsm¦tuRI¦TXGB¦pft7¦P6s=»"}}}
CREATE USER metabase WITH PASSWORD '«orch¦id9T¦unne¦l!»';
-----BEGIN RSA PRIVATE¦ KEY-----⏎«MIIE¦d+WI¦g19T¦7XeJ¦cJZu¦G7YX¦vksl¦m0zT¦7UAP¦pgS3¦95+e¦CtWn¦j5ma¦mRT8¦s2bh¦5mfJ¦⏎PT5¦Maqz¦EFKr¦AKgX¦qbEC¦Yhzd¦vSyH¦1Sep¦xR9i¦vSsa¦UueL¦igCv¦rGWX¦sIbp¦9dO4¦TSxb¦P⏎4x¦SHnG¦om8i¦MANk¦wCIt¦FytO¦yQA1¦NCxP¦SdcM¦vd+Z¦hoK/¦yb0M¦KrrB¦CzEG¦B18f¦UhCf¦0P⏎R¦0sM0¦7yud¦wV+h¦B++J¦8zSB¦39e+¦XYqm¦Jtqw¦yICn¦5yiD¦VggC¦IynQ¦CHoZ¦NhAE¦qWKo¦WD+⏎¦jjie¦hUb4¦nIxe¦MtgX¦Wa/3¦BGTv¦gj9=»⏎-----END RSA PRIVATE¦ KEY-----
heroku config:set MA¦ILGUN_K¦EY=«key-¦379c¦9c8b¦890d¦17f0¦bf67¦8254¦7083¦0d3b» -a newsletter
ftp:¦//designer:«s4ff¦ronK¦ite»@ft¦p.examp¦le.org/¦public_¦html
private static final String API_SECRET = "«iHUD¦XqZd¦vZXC¦uqbr¦seON¦u2Xf¦8n0T¦LEcs¦gtLl»";
ok the key is «aa12¦62bb¦ff3f¦55cb¦b8eb¦f916¦d81e¦8f3f¦3f91¦f07a» just hardcode it for now
ht¦tps_pro¦xy=http:¦//jdoe:«Wint¦er%2¦32ka¦yak»@pr¦oxy.exa¦mple.co¦m:3128
helm upgrade grafana ./grafana --set ad¦minPass¦word=«dash¦B0ar¦dYak»
"env": {⏎  "NO¦TION_TO¦KEN": "«ntn_¦4314¦4667¦876v¦eyK8¦RUEH¦71nR¦2HKL¦7tel¦lTgM¦YVgB¦Xi1R¦iX»"⏎}
Oc¦p-Apim-¦Subscri¦ption-K¦ey: «f62f¦4f85¦51ed¦9c47¦5c52¦8886¦26cf¦96b0»
[Interface]⏎Address = 19¦2.0.2.4¦/32⏎PrivateKey = «6WxY¦BRno¦yv68¦6DfO¦mrlo¦AZgv¦4dtl¦Yh0e¦fkHG¦/4WQ¦DTf=»
the zip is locked, use «marz¦ipan¦1987» to open it
ldapsearch -H ldaps:¦//¦ldap.ex¦ample.c¦om -D cn=reader,dc=example,dc=com -w «Dir3¦ctor¦yFer¦n»
RA¦ILS_MAS¦TER_KEY¦=«84ed¦89a1¦6efa¦69bd¦8b29¦e7c5¦77c0¦057f»
<add key="Sm¦tpPassw¦ord" value="«Post¦!Her¦on55¦2»" />
gr¦ant_typ¦e=refre¦sh_toke¦n&cl¦ient_id¦=mobile&re¦fresh_t¦oken=«mz1Y¦iAnj¦hK2Y¦ppH-¦Ifdo¦4HYO¦trBe¦SVPU¦KxQM¦4Btj¦lm8h¦edEe¦mtDk¦-_uq»
shopify gave me «shpa¦t_52¦0165¦05de¦da76¦7b95¦5c07¦f4cf¦a1dc¦cd» where do i put it
sa¦sl.jaas¦.config¦=org.ap¦ache.ka¦fka.com¦mon.sec¦urity.p¦lain.Pl¦ainLogi¦nModule required username="ingest" password="«aCu5¦bAno¦0h5I¦gLhz¦0VqM¦nu5P¦gzeh¦Cd0J»";
echo '«dckr¦_pat¦_EtJ¦ThIg¦0Gku¦lXsF¦r-yE¦yB3w¦3y1l»' | docker login re¦gistry.¦example¦.net -u builder --¦passwor¦d-stdin
la contraseña de la base de datos es «Nara¦nja.¦Verd¦e41»
fetch("https:¦//¦api.exa¦mple.or¦g/me", { headers: { Au¦thoriza¦tion: "Token «a1e5¦164c¦bb77¦30de¦b31c¦f23c¦a531¦99fc¦1437¦5d56»" } })
pg¦.exampl¦e.com:5432:ledger:auditor:«Slat¦e8ma¦rmot»
openssl pkcs12 -in client.p12 -passin pass:«c3rt¦Badg¦er» -nodes
[registry]⏎token = "«cioe¦meQ5¦SbkD¦MtRQ¦t9Zp¦Q8fx¦zIQX¦Fmqk¦mAt»"
my gmail app password is «qhvt¦ mzr¦k wp¦ld x¦cna», set up the mailer with it
DD_API_KEY: «0983¦8621¦bb9d¦2de8¦ab62¦4f3b¦4469¦a2b3»
smtps:¦//alerts%40¦example¦.com:«Lant¦ern5¦Quay»@sm¦tp.exam¦ple.com:465
bot.run("«MT4d¦6bIH¦ZsOl¦Ttga¦CbYh¦XE1Z¦rb.G¦Ps62¦z.az¦lVuu¦Xqy8¦nn62¦Mc3s¦FZyL¦Q8vr¦f4Pn¦C_Sh¦jZZO»")
an¦sible_u¦ser: deploy⏎an¦sible_b¦ecome_p¦ass: «sud0¦Pars¦ley»
Access key ID and secret from the console, the secret one is «MC+I¦s3Vo¦LHLf¦Tbiz¦0oMK¦6qQh¦8tcU¦78+l¦NcSL¦41Lx»
2025-02-11 10:42:07 DEBUG outgoing request url=https:¦//¦weather¦.exampl¦e.com/v¦1/now?city=Oslo&appid=«c9cf¦d122¦50b0¦d178¦b23d¦68c7¦737e¦efb9» status=401
requirepass «orTF¦UaJe¦9L9M¦wFJQ¦hzP9¦WrYX¦tW2B¦Uu»
npx vercel deploy --prod --token «QQ2K¦gTTq¦uOIm¦D9vW¦4Q8y¦sL7Q»
auth=("elastic", "«N2fE¦U6X7¦jR3l¦yO9e¦d-sT»")
TOTP seed for the test account: «JNOT¦OAIP¦BADJ¦6BQB¦WCA2¦GMIX¦HGU6¦BHUT»
SU¦PABASE_¦SERVICE¦_ROLE_K¦EY=«eyJh¦bGci¦OiJI¦UzI1¦NiJ9¦.eyJ¦yb2x¦lIjo¦ic2V¦ydml¦jZV9¦yb2x¦lIn0¦.ed9¦OGzh¦-hzl¦ODCr¦213t¦rckT¦aWXv¦-99n¦oEg5¦J6rS¦PCRQ»
sqlcmd -S ms¦sql.exa¦mple.ne¦t -U sa -P "«Str0¦ng(W¦alru¦s)7»"
«Pick¦le$O¦rbit¦64» is the password, username is qa_lead
users:⏎- name: cl¦uster-a¦dmin⏎  user:⏎    token: «8tdo¦2o.i¦itx8¦4vhy¦rgs0¦a3t»
pip install in¦ternal-¦tools --index-url https:¦//ci:«nRJ6¦ENPb¦xC10¦7iCz¦DQvT¦12VN¦jite¦vjqn»@py¦pi.exam¦ple.com¦/simple
APP_KEY=«base¦64:1¦BaOR¦PnCP¦2sj5¦6Jpm¦NhfZ¦PRFt¦+edT¦aI9r¦rXJ9¦hbkt¦j3=»
await page.fill('#password', '«Tund¦ra!M¦ango¦28»');
rtsp:¦//admin:«porc¦hCam¦2020»@ca¦mera.ex¦ample.n¦et:554/stream1
En¦vironme¦nt="RE¦STIC_PA¦SSWORD=«owl-¦gran¦ite-¦pepp¦er-c¦anoe»"
| service | user | password |⏎| grafana | viewer | «Haze¦l7Ro¦cket» |
old key got revoked, new one:⏎⏎«gsk_¦C6Ho¦jGDe¦p9mg¦ezXE¦vMRK¦bdHX¦igdn¦aSUH¦7Zac¦oyyC¦MPzN¦SmD5¦Zex1»
curl -X POST https:¦//¦example¦.org/lo¦gin -d '{"email":"kim@example.org","password":"«n0od¦leBr¦idge¦?»"}'
val en¦cryptio¦nKey = "«71fa¦6ae6¦3917¦b893¦bb67¦053e¦18a3¦b990¦a0c5¦abae¦038f¦28d5»" // AES-192
"""

_HARMLESS = r"""
export OP¦ENAI_AP¦I_KEY="$OP¦ENAI_AP¦I_KEY"
api_key = os.environ["PA¦YMENTS_¦API_KEY"]
const token = pr¦ocess.e¦nv.GITH¦UB_TOKE¦N;
password: ${{ se¦crets.R¦EGISTRY¦_PASSWO¦RD }}
DA¦TABASE_¦URL=pos¦tgres:¦//app:${DB_PASSWORD}@db¦.exampl¦e.com:5432/app
Au¦thoriza¦tion: Bearer <yo¦ur-toke¦n-here>
the password is stored in the team vault, ask Ines
revert commit 4a¦5462f34¦1f9f219¦e36ae65¦ae568e2¦6f2b137¦2ad
API_KEY=
max_tokens = 4096
request id e7¦f41889-¦7bde-48¦f8-9acb¦-5bce92¦8276a6 returned a 500
PA¦SSWORD_¦MIN_LEN¦GTH=12
image: re¦gistry.¦example¦.com/ap¦i@sha256:44¦c55b1b0¦169375d¦09bc483¦84336ec¦1f9f019¦bae4f70¦a8e4add¦36a7a04¦c0b957
mysql -h my¦sql.exa¦mple.ne¦t -u report -p
def ch¦eck_pas¦sword(user, password):
token = le¦xer.nex¦t_token()
"integrity": "sh¦a512-q2¦SsH3C8r¦n9BwzHI¦RMosTjR¦cVRPp6Q¦74a0goK¦JR7m1WE¦B9+x63S¦+3ybmhJ¦06j0vo/¦IiVhGCn¦foQrJEv¦qhScnKJ¦=="
ST¦RIPE_SE¦CRET_KE¦Y=sk_li¦ve_xxxx¦xxxxxxx¦xxxxx
se¦cretKey¦Ref:⏎  name: br¦oker-cr¦edentia¦ls⏎  key: password
https:¦//¦example¦.com/ac¦count/r¦eset-pa¦ssword
The token expires after fifteen minutes.
<input type="password" name="password" au¦tocompl¦ete="cu¦rrent-p¦assword">
ssh -i ~/.¦ssh/id_¦ed25519 deploy@ba¦stion.e¦xample.¦org
password = ge¦tpass.g¦etpass("Password: ")
redis:¦//¦cache.e¦xample.¦com:6379/0
GitHub tokens start with ghp_ so add that to the docs
PO¦STGRES_¦PASSWOR¦D_FILE=¦/run/se¦crets/p¦g_passw¦ord
cache key: us¦er-prof¦ile-v3-¦en-GB
cl¦ient_se¦cret = va¦r.oauth¦_client¦_secret
docker login re¦gistry.¦example¦.com -u ci --¦passwor¦d-stdin < token.txt
password: ********
interface Credentials { username: string; password: string }
to¦ken_end¦point: https:¦//¦auth.ex¦ample.c¦om/oaut¦h2/toke¦n
I forgot my password again, how do I reset it locally?
ssh-ed25519 AA¦AAC3Nza¦C1lZDI1¦NTE5AAA¦AIUiP0F¦64Zn9X1¦obk/PR6¦cqMSUMT¦Ci1XBMg¦dSSet4X¦OjA lena@example.com
curl -H "X-API-Key: $API_KEY" https:¦//¦api.exa¦mple.co¦m/v1/st¦atus
ALTER TABLE users ADD COLUMN pa¦ssword_¦hash TEXT NOT NULL;
SECRET_KEY = config("SECRET_KEY")
openssl rand -hex 32
di¦st/asse¦ts/inde¦x-kxmFE¦U4h.js is 900 kB, split it
primary_key = "customer_id"
The secret is to keep the functions small.
aws se¦cretsma¦nager ge¦t-secre¦t-value --secret-id pr¦od/orde¦rs/db
headers = {"Au¦thoriza¦tion": f"Bearer {ac¦cess_to¦ken}"}
api_key: YO¦UR_API_¦KEY
git@gi¦t.examp¦le.org:pl¦atform/¦infra.g¦it
Error: password au¦thentic¦ation failed for user "orders_app"
tokenizer = Au¦toToken¦izer.fr¦om_pret¦rained(model_dir)
sp¦ring.da¦tasourc¦e.passw¦ord=${SP¦RING_DB¦_PASSWO¦RD}
"fo¦rgotPas¦sword": "Forgot your password?"
md5sum says 94¦51f4b24¦fff790a¦1945839¦fd54518¦40 for the tarball
GO¦OGLE_AP¦PLICATI¦ON_CRED¦ENTIALS¦=/etc/a¦pp/serv¦ice-acc¦ount.js¦on
const [password, setPassword] = useState('');
ac¦cess_to¦ken=[REDACTED]
rotate the API key every ninety days
AC¦CESS_TO¦KEN_TTL¦_SECOND¦S=3600
https:¦//¦docs.ex¦ample.c¦om/guid¦e?se¦ction=a¦pi-keys&lang=en
pa¦ssword_¦confirm¦ation: params[:pa¦ssword_¦confirm¦ation]
kubectl get secret tls-cert -n ingress
traceparent: 00¦-634ff1¦4d256fa¦1f2c332¦ea8d96d¦0fb9f-3¦5f745eb¦d8be250¦2-01
the connection string looks like postgres:¦//USER:PASSWORD@HOST:PORT/DBNAME
self.secret = secret
--¦token-f¦ile /v¦ar/run/¦agent/t¦oken
credentials: 'include'
Host key fingerprint is SHA256:VQ¦qg9THzZ¦C8M1+Vg¦9WrmKxa¦2WG0kls¦i2g+vvO¦0CQc7a
pip install sc¦ikit-le¦arn sk-video
if (!apiKey) throw new Error("API key is missing");
db_password: "{{ va¦ult_db_¦passwor¦d }}"
Pa¦sswordA¦uthenti¦cation no
my key is not working, is the header name right?
<li key={item.id}>{item.label}</li>
secret_name = "bi¦lling-w¦ebhook-¦signing"
docker run -p 8080:80 -u 1000:1000 nginx
token_type: bearer
op read op:¦//¦Enginee¦ring/Po¦stgres/¦passwor¦d
see sr¦c/auth/¦Passwor¦dResetT¦okenRep¦ository¦.java
String password = re¦quest.g¦etParam¦eter("password");
ETag: "de¦af0951d¦859a5ad¦14b862b¦1"
SL¦ACK_BOT¦_TOKEN=<paste yours here>
The password must contain a digit and a capital letter.
pr¦ivate_k¦ey_path: ./¦certs/s¦erver.k¦ey
unset AW¦S_SECRE¦T_ACCES¦S_KEY
--¦color-t¦oken-pr¦imary: #3a6ff2;
customer cu¦s_YumOP¦lbPumBo¦qW was charged twice
apiKey: z.string().min(1)
grep -rn "password=" src/
Se¦rver=sq¦l.examp¦le.com;Da¦tabase=¦Payroll;Integrated Se¦curity=¦True;
pass the token as the second argument
id-token: write
JW¦T_ALGOR¦ITHM=RS¦256
secret = se¦crets.t¦oken_ur¦lsafe(32)
WW¦W-Authe¦nticate: Bearer realm="api", error="in¦valid_t¦oken"
https:¦//¦video.e¦xample.¦com/wat¦ch?v=¦IcsoVcG¦SLk0
pwd⏎/h¦ome/dan¦a/proje¦cts/sho¦p
"password": null
Key: up¦loads/2¦024/11/¦receipt¦-00482.¦pdf
how do I keep my .env out of git
TOKEN=$(cat ~/.¦config/¦tool/to¦ken)
te¦st_logi¦n_rejec¦ts_expi¦red_tok¦en PASSED
the file should begin with -----BEGIN PRIVATE¦ KEY----- and not the RSA variant
auth: { user: smtpUser, pass: smtpPass }
arn:aws:iam::12¦3456789¦012:ro¦le/secr¦ets-rea¦der
US¦E_TOKEN¦_AUTH=t¦rue
pa¦ssword_¦field = dr¦iver.fi¦nd_elem¦ent(By.ID, "password")
gpg --recv-keys 4B¦3FF80A5¦6AC1E38
Our API key was revoked yesterday, so expect 401s.
eos_token = "<|endoftext|>"
ENV NPM_TOKEN=${NPM_TOKEN}
container 12¦e82e241¦742 keeps restarting
sort --key=2,2 --¦numeric¦-sort results.tsv
let api_key = std::env::var("API_KEY")?;
username,password,last_login
Set-Cookie: lo¦cale=en¦-US; Path=/; Sa¦meSite=¦Lax
the password is incorrect, according to the log
csrf_token = ge¦nerate_¦csrf()
helm install shop ./chart --set au¦th.exis¦tingSec¦ret=sho¦p-db
AW¦S_REGIO¦N=eu-ce¦ntral-1⏎AW¦S_PROFI¦LE=sand¦box
type Token struct { Kind TokenKind; Pos int }
git checkout fe¦ature/P¦AY-2291¦-rotate¦-api-ke¦ys
cl¦ient_id¦=storef¦ront-we¦b&re¦sponse_¦type=co¦de&sc¦ope=ope¦nid
PA¦SSWORD_¦HASHER=¦argon2i¦d
const KEY_PATTERN = /^sk-[A-Za-z0-9]{48}$/;
Usage: upload [--api-key KEY] [--verbose] FILE
data:image/png;base64,iV¦BORw0KG¦goAAAAN¦SUhEUgA¦AAAEAAA¦AB
I'll put the token in the env myself, don't ask me for it
$password = $_POST['password'];
secrets: inherit
pr¦ompt_to¦kens: 1843, co¦mpletio¦n_token¦s: 212
https:¦//deploy@gi¦t.examp¦le.com/¦team/si¦te.git
vault kv get -f¦ield=pa¦ssword se¦cret/ci¦/regist¦ry
th¦is.auth¦Token = re¦sponse.¦data.to¦ken;
keybinding: ct¦rl+shif¦t+p
Secret Santa draw is on 12 December, add it to the seed data
pa¦ssword_¦changed¦_at = 20¦24-06-0¦3T09:15:00Z
AKIA is the prefix AWS uses for long-term key ids
AP¦I_KEY_H¦EADER = "X-Api-Key"
an¦sible-p¦laybook site.yml --¦ask-vau¦lt-pass
instance i-¦008f81f¦839b2f4¦cb5 is out of disk
SELECT id FROM sessions WHERE token = $1
"js¦onwebto¦ken": "^9.0.2"
passphrase = None
echo "token length: ${#TOKEN}"
Id¦empoten¦cy-Key: or¦der-771¦20-atte¦mpt-2
Bearer tokens go in the header, never in the query string.
si¦gningCo¦nfig.st¦orePass¦word = Sy¦stem.ge¦tenv("ST¦ORE_PAS¦SWORD")
sqlite:¦//¦/data/l¦ocal.db
first pass: 212 files, second pass: 9 files
# TODO: move the client secret into the keychain
logger.info("refreshing token for user %s", user_id)
SS¦H_AUTH_¦SOCK=/r¦un/user¦/1000/k¦eyring/¦ssh
SE¦SSION_S¦ECRET=${SE¦SSION_S¦ECRET:?must be set}
client = OpenAI(ap¦i_key=s¦ettings¦.openai¦_key)
password: <%= ENV["DA¦TABASE_¦PASSWOR¦D"] %>
the root password is managed by IT and I don't have it
PR¦IVATE-T¦OKEN: $CI¦_JOB_TO¦KEN
cherry-pick 68f8672711 onto the release branch
mongodb:¦//¦mongo.e¦xample.¦net:27¦017/cat¦alog?au¦thSourc¦e=admin
token_count += len(chunk)
CREATE USER metabase WITH PASSWORD :'pw';
NO¦TION_TO¦KEN=you¦r-integ¦ration-¦token
ssh-keygen -t ed25519 -C "build@example.org"
checksum = "ef¦42fa8f7¦5bdb3bf¦0828d9f¦f0d76f9¦38c328e¦6cc2c9f¦ad55bff¦6cfa868¦8e1afc"
public string Password { get; set; }
The key is to invalidate the cache before the write.
RE¦FRESH_T¦OKEN_CO¦OKIE_NA¦ME=rt
gh secret set DEPLOY_KEY < deploy_key
https:¦//¦shop.ex¦ample.c¦om/orde¦rs/18b8¦1c0a-3a¦37-4950¦-bced-f¦314d125¦f583
apiKey := os.Getenv("WE¦ATHER_A¦PI_KEY")
Enter passphrase for key '/h¦ome/oma¦r/.ssh/¦id_rsa':
pa¦ssword_¦reset_u¦rl = url_for("auth.reset", token=token)
"secret": false
Au¦thoriza¦tion: Bearer {{accessToken}}
we burn about 2 million tokens a day on summaries
ss¦l_certi¦ficate_¦key /e¦tc/ngin¦x/tls/e¦xample.¦com.key;
amqp:¦//¦mq.exam¦ple.org:5672/%2F
const hashed = await bcrypt.hash(password, 12);
Password: (leave blank to keep the current one)
KM¦S_KEY_A¦LIAS=al¦ias/ord¦ers-at-¦rest
pod ch¦eckout-¦7d9f8b6¦c54-x2k¦qp is in Cr¦ashLoop¦BackOff
secret: pr¦ocess.e¦nv.NEXT¦AUTH_SE¦CRET!,
mask anything that looks like a key in the log viewer
git config cr¦edentia¦l.helpe¦r osxkeychain
api_key = "..."
FOREIGN KEY (token_id) REFERENCES api_tokens(id)
--¦passwor¦d-file=¦/etc/rs¦ync.pas¦s
To¦kenExpi¦redErro¦r: jwt expired
pa¦rtition¦_key: tenant_id
redis-cli -h re¦dis.exa¦mple.or¦g -a "$RE¦DIS_PAS¦SWORD" ping
pwd = os.getcwd()
go¦lang.or¦g/x/cry¦pto v0.21.0 h1:BL¦ViDx9qu¦MfCBFnq¦ASdCdm/¦vLdpf63¦WRj0eTM¦v+iCEK=
Is a passkey safer than a password plus TOTP?
variable "db_password" {⏎  type      = string⏎  sensitive = true⏎}
X-¦Request¦-Id: re¦q_yj5qh¦16eI0by¦Lv5MIhC¦Q
lo¦calStor¦age.rem¦oveItem("auth_token");
smtp:¦//<user>:<password>@sm¦tp.exam¦ple.com:587
pa¦ssword_¦policy: strict
RUN --¦mount=t¦ype=sec¦ret,id=npmrc npm ci
the token is invalid after logout, which is what we want
secretName: ex¦ample-c¦om-tls
expect(sc¦reen.ge¦tByLabe¦lText("Password")).t¦oBeVisi¦ble();
my public key for age is ag¦e1ycjq0¦021w9cd¦1kcsij0¦l91n576¦331cbum¦opdgnga¦wqlbum7¦dsu1tnb¦axks
credentials = se¦rvice_a¦ccount.¦Credent¦ials.fr¦om_serv¦ice_acc¦ount_fi¦le(path)
TO¦KEN_BUC¦KET_CAP¦ACITY=2¦00
https:¦//¦blog.ex¦ample.o¦rg/2023¦/how-we¦-rotate¦-secret¦s-witho¦ut-down¦time
Ra¦ils.app¦licatio¦n.crede¦ntials.¦dig(:aws, :se¦cret_ac¦cess_ke¦y)
passwd: files systemd
SyntaxError: Unexpected token '<' at position 0
"apiKey": "${input:apiKey}"
rsync -avP -e "ssh -p 2222" site/ web@example.net:/srv/site
auth_method = "sc¦ram-sha¦-256"
it shows the key as sk-**** in the dashboard, which is fine
func (s *Store) RevokeToken(ctx co¦ntext.C¦ontext, tokenID string) error
migration revision = "41¦4cd8cc0¦456"
DB_PASS=
Ac¦cess-Co¦ntrol-A¦llow-Cr¦edentia¦ls: true
Add a show/hide toggle to the password box.
ke¦yring.g¦et_pass¦word("backup-tool", username)
license: Apache-2.0⏎keywords: [auth, token, secret, vault]
PGPASSFILE=~/.pgpass psql -h pg¦.exampl¦e.com -U auditor
ca¦ncellat¦ionToke¦n: Ca¦ncellat¦ionToke¦n.None
the build id is 20¦250211.¦4-786d4¦fb
wi¦thCrede¦ntials([string(cr¦edentia¦lsId: 'sonar-token', variable: 'SONAR_TOKEN')])
password1 and password2 are the two field names on the signup form
cl¦ient_se¦cret: <redacted>
az keyvault secret show --¦vault-n¦ame team-kv --name sm¦tp-pass¦word
da¦ta-test¦id="ap¦i-key-c¦opy-but¦ton"
OA¦UTH_RED¦IRECT_U¦RI=http¦s:¦//¦app.exa¦mple.co¦m/auth/¦callbac¦k
my¦passwor¦d.lengt¦h >= MIN_LENGTH
The secrets folder is gitignored already.
next_page = re¦sponse.¦get("ne¦xtPageT¦oken")
/n¦ix/stor¦e/lhtqy¦n5zclhu¦tew2l30¦qndf6sh¦gfhs82-¦openssl¦-3.0.13
Au¦thoriza¦tion: Basic base64(username:password)
BC¦RYPT_RO¦UNDS=12⏎LO¦CKOUT_A¦FTER=5
read -rsp "Token: " TOKEN
key = f"{tenant}:{user_id}:prefs"
our wifi password is on the fridge, not in the repo
@Value("${ma¦il.pass¦word}") private String ma¦ilPassw¦ord;
tracking number 1Z¦P2SS1JW¦84EYEAA¦OS shows as delivered
au¦tomount¦Service¦Account¦Token: false
jdbc:postgresql:¦//¦pg.exam¦ple.org:5432/ledger?ss¦lmode=r¦equire
SE¦CRET_KE¦Y_BASE is missing in production, where should it be set?
token: Optional[str] = None
chmod 600 ~/.¦aws/cre¦dential¦s
"pa¦ssword_¦too_sho¦rt": "Das Passwort ist zu kurz."
npx vercel deploy --prod --token "$VE¦RCEL_TO¦KEN"
Co¦ntent-T¦ype: mu¦ltipart¦/form-d¦ata; bo¦undary=¦----Web¦KitForm¦Boundar¦ybB3PAT¦FqHLbzY¦0al
api_secret = load_secret("ex¦change/¦api_sec¦ret")
The API key lives in 1Password under Staging.
hotkey = "Cmd+K"
error: src refspec fi¦x/token¦-refres¦h does not match any
kid: si¦gning-2¦025-01
DELETE /v1/users/{id}/tokens/{tokenId}
password: { type: String, required: true, select: false }
cosign verify --key cosign.pub re¦gistry.¦example¦.com/ap¦p:1.8.2
GI¦THUB_TO¦KEN=ghp¦_XXXXXX¦XXXXXXX¦XXXXXXX
each design token maps to one CSS variable
const url = `https:¦//¦api.exa¦mple.co¦m/searc¦h?key=${apiKey}&q=${query}`;
event id 7S¦1F6PJXW¦O52IQYM¦MFLMUX2¦GT9 appears twice in the stream
im¦agePull¦Secrets:⏎  - name: re¦gistry-¦login
bypass=true&co¦mpass=n¦orth
Login is by magic link, so there is no password.
en¦cryptio¦n_key = derive_key(passphrase, salt)
set API_TOKEN=%DE¦PLOY_TO¦KEN%
Your password was last changed 214 days ago.
from cr¦yptogra¦phy.haz¦mat.pri¦mitives¦.asymme¦tric import rsa
TO¦KENIZER¦S_PARAL¦LELISM=¦false
certificate serial number 89¦FD8BB26¦CAA9905¦7A0CD2E¦449B1FF¦34
curl -u "$USER:$PASS" https:¦//¦ci.exam¦ple.org¦/api/js¦on
cr¦edentia¦l_proce¦ss = /u¦sr/loca¦l/bin/s¦so-help¦er --profile dev
rename ge¦tSecret¦ValueFr¦omEnvir¦onmentO¦rDefaul¦t to something shorter
AU¦TH_USER¦_MODEL = "ac¦counts.¦User"
<Pa¦sswordI¦nput value={fo¦rm.pass¦word} onChange={ha¦ndleCha¦nge} />
price id is pr¦ice_acc¦VZlgjLV¦sYn3ReM¦zxRgfZ3, use it for the annual plan
password = "¦"
sops --decrypt se¦crets.e¦nc.yaml
the secret was rotated on Monday and the pods need a restart
x-¦ratelim¦it-rema¦ining-t¦okens: 149984
PrivateKey = <contents of the client's private key file>
tokens = text.lower().split()
https:¦//¦cdn.exa¦mple.ne¦t/fonts¦/inter.¦woff2?v=d2718588
vault_addr = "https:¦//¦vault.e¦xample.¦com:8200"
:param api_key: the key issued by the billing portal
if [ -z "$AD¦MIN_PAS¦SWORD" ]; then exit 1; fi
PIN entry should lock after three attempts
author: Noor Haddad <noor@example.org>
co¦nfig.se¦cret_ke¦y = ENV.fetch("DE¦VISE_SE¦CRET")
The level 4 secret door opens with the brass key.
se¦ssion.c¦ookie_s¦ecure = 1
go test -run Te¦stPassw¦ordRota¦tion_v2 ./¦interna¦l/auth/¦...
Fe¦rnet.ge¦nerate_¦key()
Ma¦sterUse¦rPasswo¦rd: !Ref Da¦tabaseP¦assword
I removed the token from the paste below, so the header is empty
jwks_uri: https:¦//¦id.exam¦ple.com¦/.well-¦known/j¦wks.jso¦n
se¦nsitive¦_fields = ["password", "token", "ssn"]
the base64 for hello world is aG¦VsbG8gd¦29ybGQ=
Permission denied (publickey,password).
se¦cret_ve¦rsion: latest
$cred = Ge¦t-Crede¦ntial -UserName svc_backup
rate limit is 60 requests per key per minute
ne¦w_passw¦ord != ol¦d_passw¦ord
"""

_MARKS = str.maketrans("⏎␍⇥", "\n\r\t", "¦")
SECRETS = [line.translate(_MARKS) for line in _SECRETS.strip().splitlines()]
HARMLESS = [line.translate(_MARKS) for line in _HARMLESS.strip().splitlines()]
