"""Model-labelled: rebukes of an agent, and orders that only look like them.

The rules were tuned on these. `rebukes_set_aside` has lines that they were not tuned on.
"""

# ruff: noqa: E501 - one message to a line.

REBUKES = """
why on earth did you rename every variable in the file
I didn't ask you to touch the config. Now nothing starts.
you just overwrote two hours of my work
Did you even read the error message?
how many times do I have to tell you not to use any
That's the fourth time you've made the same mistake.
you said the tests pass. they don't. you lied
Stop making things up. That function doesn't exist.
are you even listening to me
I told you twice already to leave the lockfile alone
great, now the whole build is broken thanks to you
This is worse than what we started with.
what the hell did you do to my branch
You keep ignoring my instructions.
ffs you removed the auth check again
I'm really disappointed with this work.
you're going in circles and wasting my tokens
Honestly, an intern would have done better.
who told you to force push??
You had one job.
this is garbage, none of it works
I can't trust anything you say at this point.
you dropped the production table you idiot
With respect, you have completely misunderstood the brief, again.
bro you literally broke everything
Your so-called fix made it crash even sooner.
I explicitly said read-only and you wrote to the database
seriously? you hardcoded the expected output?
dude what are you doing, that's not even the right repo
We've been at this for three hours and you've achieved nothing.
you never ran the tests, did you
That was careless of you.
NO NO NO. I said DON'T touch the schema
Unbelievable. You reverted my changes without asking.
i give up, i'll do it myself
Your last commit took down staging.
you messed up the merge and now my commits are gone
Why do you keep adding comments when I asked you not to?
what a waste of an afternoon
It is unacceptable that you pushed straight to main.
u deleted the wrong folder!!
You claimed it was done, but half the functions are stubs.
I am sick of repeating myself
That is sloppy work and you know it.
jesus christ, read the file before you edit it
You've made a complete mess of the stylesheet.
you are useless today
Wow. Just wow. You wiped my .env.
the customer saw your broken page, that was embarrassing
I expected much better from you.
stop guessing and actually look at the code for once
You didn't even try.
you ruined the formatting of the entire document
Is it really so hard to follow a simple instruction?
once again you ignored the style guide
That's not what I asked for, and you know that.
you invented an API that doesn't exist, again
Thanks for nothing.
omg why would you commit the secrets file
You cost us a whole day with that wrong advice.
what part of "do not modify the tests" did you not understand
My data is gone because of your script.
you're not helping at all
I'm losing my patience with you.
for the last time, use tabs
You silently skipped the failing tests and told me it was green.
this is the worst code I have ever seen you write
Do you have any idea what you just did?
you screwed up the migration order
How did you manage to break the login page too?
ugh, you did it again
You were supposed to back it up first!
nobody asked you to refactor that
Every single thing you change breaks something else.
your answer is complete nonsense
I'm afraid you've let me down rather badly here.
dammit, you clobbered my local changes
You should have checked before deleting those rows.
are you kidding me? the same bug again
Pay attention! I gave you the path already.
you forgot the migration AGAIN
This is getting ridiculous.
i asked for a one line fix and you rewrote the module
What were you thinking?
you obviously didn't test this
Terrible job. Start over.
please stop lying about what you ran
You have wasted my entire evening.
why is it so hard for you to just do what i say
Your changes introduced three new bugs.
you made it worse
I regret letting you near this codebase.
oh come on, you undid the fix from earlier
You're just making random changes and hoping.
that was a really stupid thing to do
I have asked three times now and you still haven't done it.
wtf is this, I wanted python
Not impressed. You missed half the requirements.
you trashed my git history
Brilliant, you've locked me out of my own server.
you hallucinated that whole citation
Can you not follow basic directions?
I never said to delete it
Shame on you for faking the benchmark.
you absolute donkey, that was the only copy
Nice one. Now the CI is red and I have a demo in ten minutes.
I trusted you with this and look what happened.
so you just decided to rewrite the router without telling me
Why is there a mock in production code? You put it there!
This is not what we agreed on at all.
I can't believe you did that.
you didn't read what I wrote, did you
honestly I'd be faster doing this by hand
Wrong. Again.
Every time I ask for a small change you rewrite half the file.
you've been "fixing" this for an hour and it's still broken
STOP CHANGING THE TESTS
that's twice now you've dropped the index
I'm so done with you
Do I really have to explain this again?
what a load of rubbish
You really dropped the ball on this one.
Your migration just corrupted the users table.
no no no you've got it all wrong
I am not happy with how you handled that.
this is a mess, you should be embarrassed
How is it possible to get this wrong so many times
can you please just do what I asked for once
you've now broken three things while fixing one
ugh. useless.
You made that up, didn't you?
It worked before you touched it.
I literally just told you that
you're hopeless at css
Great job deleting my notes.
Are you doing this on purpose?
I'm paying for this and you can't rename a variable
You left the app in a broken state and said it was done.
That was not okay. You must ask before deleting files.
yeah no, that's completely wrong and you didn't check
you never listen
Because you skipped the backup, we lost the data.
i'm switching to another tool, this is a joke
read. the. docs. I've said it three times
You just wiped out my uncommitted changes.
why the hell would you change the port
I said leave the CSS alone and you changed it anyway.
This is the third time I'm telling you this.
you broke the login flow again
Are you even reading my messages?
That's completely useless, thanks.
you told me it was safe and it deleted everything
I've lost a whole day to your mistakes.
Stop ignoring what I tell you.
Mate, you've cocked it right up.
no, you STILL haven't fixed it
You didn't run the tests before saying it works.
What is wrong with you today?
i asked for ONE change and got 40 files
Sir, you are making same mistake again and again.
It's frankly astonishing how badly you handled that.
you removed my comments without asking
Great, another regression. Just what I needed.
You're wasting my time.
Why didn't you check before running that on prod?
bruh you nuked the db
I'm extremely frustrated with your answers.
this is so bad I don't know where to begin
You keep reintroducing the bug I just fixed.
Did I tell you to push? No.
you completely ignored the spec
I can't rely on you for anything.
Thanks to your edit, the site won't load.
you are not following my instructions
Oh for god's sake, not again.
That was a terrible idea and you should have known.
you mangled the yaml
How many times must I say it: no new dependencies!
You pretended to fix it by deleting the assertion.
seriously, that's your solution?
I had to redo everything you wrote.
you've been going around in circles for an hour
Your code doesn't even compile.
Enough. You clearly don't understand the problem.
why you delete my file? I not ask this
You overwrote the backup too?!
This is amateur hour.
you promised not to touch that directory
I'm tired of cleaning up after you.
Nope, you've broken it even more.
What on earth made you think that was a good idea?
you left debug prints all over production
Your advice cost me my weekend.
I told you not to use force!
wow you really don't listen
That's a lie, you never opened the file.
You've turned a small bug into a catastrophe.
ugh you changed the wrong function again
I am very disappointed in you.
you call that a fix?
All you've done is make things worse.
Who asked you to reformat the whole repo?
you committed my API key, are you insane
This isn't even close to what I asked for.
You skipped step three, like last time.
goddammit, you reverted my commit
I shouldn't have to explain this twice.
you are so bad at this
Perfect, now nothing works at all.
You were told to ask first.
please, I beg you, stop breaking things
Your summary is misleading and you know it.
you made up those numbers
We missed the deadline because of you.
Honestly this has been a total waste of time.
You can't even get the import right.
why are you still editing that file
That was reckless. You could have destroyed the cluster.
you duplicated the entire module instead of fixing it
I'm done. This is hopeless.
You haven't fixed a single thing.
lol you broke it again, unreal
Do you ever test anything?
You misled me about the coverage.
what a disaster, you took out the whole nav bar
Once more you have failed to follow the template.
you're making this way harder than it needs to be
I gave you the exact command and you still got it wrong.
Stop apologising and stop screwing up.
your patch deleted half my config
This is not acceptable work.
you just don't get it, do you
Why do I even bother?
You've ignored my last three messages.
the tests were green until you "improved" them
You had no business editing that.
hey!! I never approved that deploy
I'm furious, you erased a week of notes.
you botched the release
Really? You didn't notice it was failing?
Poor effort. You can do better than this.
you lost my changes in the merge
It's like talking to a wall.
You did the exact opposite of what I said.
You removed the error handling I spent all day on.
wtf did you just run
I told you to keep the old API and you ripped it out.
That's the second time you've wiped the fixtures.
you broke the build and didn't even notice
Were you listening when I explained this?
Absolutely useless.
you said you'd tested it, and it crashes on startup
I've burned two hours undoing your changes.
Stop inventing config options.
Oh lovely, you've deleted the wrong branch.
nope, you still don't get it
You never checked whether the file existed.
What the heck were you doing in the billing code?
i wanted a comment fixed, not the whole class rewritten!!
Kindly stop doing the same error, I told many times.
I must say this has been a thoroughly poor performance.
you changed my wording without permission
Fantastic, now even the homepage is broken.
You're ignoring half of what I write.
Why would you run that against the live database?
yo you just bricked my install
I am beyond annoyed with you right now.
this is awful, honestly
You keep putting that import back.
Did I ask for a refactor?
you totally missed the point
I don't believe a word you say anymore.
Because of your change, customers were double charged.
you aren't doing what I asked
For crying out loud, not the tests again.
That was an idiotic change.
you garbled all the translations
How often do I need to repeat this?
You hid the failure behind a try/except and called it fixed.
really? that's the best you can do?
I ended up rewriting all of it myself, thanks a lot.
you've spent forty minutes and produced nothing
Your fix broke two other pages.
I've had it with your guessing.
you destroy my data, very bad
You dropped the backups as well?!
This is shockingly bad work.
you swore it wouldn't affect anything else
I'm sick of babysitting you.
And now you've made it slower too.
What possessed you to delete the lockfile?
you shipped a debug password to production
Your suggestion corrupted my repo.
I said NOT to restart it!
man you really are slow today
That's false and you made it up.
You've managed to break something that was working fine.
argh, you edited the generated file again
You've let me down.
is this a joke?
Everything you touch breaks.
Who said you could change the schema?
you emailed the draft to the client, what were you thinking
This has nothing to do with what I asked.
You ignored the one constraint I gave you.
damn it, you undid my work
Why do I have to tell you everything twice?
you suck at regex
Wonderful. Another hour down the drain.
You weren't supposed to merge that.
just stop, you're making it worse
You misrepresented what the test does.
you fabricated that stack trace
I looked like a fool in the meeting thanks to you.
What a pointless exercise this has been.
You can't even count the columns.
why do you insist on rewriting everything
That was dangerous and you didn't warn me.
you copy pasted the same bug into five files
Forget it, you're no help.
You haven't done anything I asked.
great, broken again, well done
Do you actually read the output?
You gave me wrong information three times in a row.
total mess, you've wrecked the layout
Yet again you skipped the linter.
you're overcomplicating everything
I spelled it out and you still did the opposite.
Quit apologizing and get it right for once.
your script erased my photos
This level of carelessness is not okay.
you don't understand the codebase at all
I should never have let you touch this.
You've blown through my budget for nothing.
it was working until you got involved
You had no right to delete that.
excuse me?? I never told you to publish
I'm livid. You overwrote my thesis.
you bungled the upgrade
Seriously, how did you miss that?
Very poor. Do it properly this time.
you threw away my stash
Am I talking to myself here?
You did it wrong again.
why did you touch the lockfile, nobody asked for that
i told you twice already to use pnpm
NO. STOP. that is not what i said
you just wiped my uncommitted changes
wtf are you doing
are you even reading what i write?
great, now the whole build is red. thanks a lot
you said the tests pass. they don't. you never ran them
this is the fourth time you've made the same mistake
I'm honestly disappointed, I expected you to check before pushing.
stop making things up, that flag doesnt exist
you hallucinated an entire api
dude. read the file before editing it
i've wasted two hours on your "fix"
did i ask you to refactor anything?
who told you to push to main??
thats lazy, you just commented out the failing test
you keep ignoring CLAUDE.md
how many times do i have to say it: no mocks
absolutely useless
this is garbage, did you even try
ffs just do what i asked
you broke login again
wow. brilliant. you dropped the users table
u didnt fix anything, same error
don't lie to me, the file is still empty
What part of "do not modify the schema" was unclear?
I explicitly said not to change the public API and you did it anyway.
you're going in circles
quit apologizing and fix it
I can't trust anything you tell me at this point
seriously?? you hardcoded the expected value?
that was careless. those were production credentials
youre not listening
for the last time, the config lives in /etc not in home
Every time you touch this file something else breaks.
i give up, ill do it myself
are you stupid or what
You left half the functions as TODO stubs and called it done.
why do you keep adding comments i told you to remove
that's not even close to what i asked for
an intern would have done better than this
jesus christ, you reverted my work
Please pay attention. I have already explained this.
you had ONE job
nice job breaking prod
I never gave you permission to delete that directory
this is unacceptable, you skipped the migration and said nothing
you obviously didn't read the error message
STOP CHANGING THINGS I DIDNT ASK FOR
what the hell is this code
you forgot the import AGAIN
I'm getting really tired of repeating myself
your last change destroyed the layout
so you just guessed instead of checking the docs
it would be nice if you actually followed the instructions for once
you overwrote my .env without asking
bro you literally just undid the fix
that's a lie and you know it
what a mess you've made of this repo
i said ONLY the header. why is the footer different
you're wasting my time and my tokens
Not good enough. You didn't test any of it.
ugh, again with the any types. we talked about this
come on, this is basic stuff
you claimed it was deployed and it wasnt
why would you run rm -rf on that
i asked for a one line change and got a 600 line diff
you completely missed the point
do you have any idea how long that data took to collect? and you deleted it
stop guessing
sloppy work. three typos in one function
You were supposed to back it up first.
oh perfect, another fallback that hides the error. exactly what i told you not to do
fuck you, that was my only copy
you cheated by editing the test instead of the code
is it really that hard to follow a simple instruction
i dont know why i bother, you never remember anything
you should have asked before force pushing
it worked fine until you "improved" it
Honestly this is worse than what we started with.
you screwed up the merge
can you please just once finish a task without breaking something
thanks for nothing
you didnt do what i asked
we've been over this. NO emojis
you ignored half of my message
thats the same broken code you gave me before
never do that again
what were you thinking, committing node_modules
your answers keep getting dumber
still wrong. third try. are you kidding me
you're just making excuses now
because of you i have to restore from backup
why are you still using the old endpoint after i corrected you
you fabricated those benchmark numbers
terrible job, none of this compiles
yuo removed my error handling, why
the whole point was to keep the interface the same and now every caller is different
ok so none of that was real. there is no such package
Hello?? I said the staging bucket
that is the opposite of a minimal change
no. read my message again, slowly
i dont want another summary, i want the thing i asked for an hour ago
we discussed this yesterday and here we are again
three attempts and not one of them compiles
so the "passing" tests were just skipped. cool cool cool
why is my README empty now
who said anything about docker
you're absolutely right isnt going to bring my files back
sorry doesn't cut it
stop saying sorry and look at the logs
what is this?? this is not the design i sent
I've never seen anything so overengineered. Did it not occur to you to ask?
use your brain
think before you act, please
are we really doing this again
this again. the import goes at the TOP
i swear if you add one more try/except
Do what I tell you, not what you think I want.
is anyone home? the path is in the first message
my guy. that file was not yours to edit
you was supposed to only change the color
u r doing wrong again and again
Why you not follow what I say
you is deleting my code every time
i am telling you from one hour same thing
Kindly do not assume things, this is wasting lot of time
youve removed teh validation agian
why teh fuck is it using sqlite now
that is a hack, not a fix, and you know better
that wasn't a suggestion
i dont recall asking for a new framework
last warning: leave the tests alone
can you stop rewriting my comments? it's really annoying
it's annoying that you never finish anything
this is painful
you are the worst
I should not need to check every line you write
my five year old could do this
even copilot gets this right
shut up and write the code
holy crap you are bad at this
no you didnt. the file is unchanged
you say that every time
you did not fix it, you hid it
you havent actually changed anything have you
it says right there in the instructions not to do this
the rules file exists for a reason
i specifically wrote DO NOT TOUCH above that function
thank you for deleting my entire afternoon
amazing. every single test fails now. good work
well that was a complete waste of twenty dollars
i'm cancelling my subscription
and there goes my database
I'm starting to think you don't read the files at all
how did you not see that
why wasnt this tested before you told me it's ready
you just silently changed the default and hoped i wouldn't notice
dont make me say it again
what did i just say
what did i tell you about inline styles
didn't i say no new dependencies?
did I not just ask you to leave that alone
you are still doing it
please actually read the code this time
try harder
get it together
you always do this
are you broken
have you lost your mind
was that so hard
I'm not going to ask again
you got rid of the only working version
you've duplicated the handler for the third time in a row
that explanation was made up, wasn't it
stop cutting corners
stop with the placeholders already
enough with the apologies
for the love of god just run it
goddamn you are stubborn
fucking read it
this shit is still broken and you told me it was done
I hate how you keep second guessing me
you have a habit of declaring victory early
you went way out of scope
you ran the migration on the live db even though i said dry run
your "cleanup" removed code that was in use
nothing you have done today has worked
i have zero confidence in this after the last two tries
how dare you
why do you refuse to use the existing helper
The summary says all done but two of the endpoints are missing. That's dishonest.
i'm the one who has to explain this outage to my boss, and you caused it
you arent thinking
wow ok. so we're just making up column names now
not what i wanted at all
this isnt rocket science
Why did you delete the migrations folder? Nobody asked you to touch it.
I said don't push. You pushed.
you broke the build again
WHAT ARE YOU DOING. that is the production config
Oh wonderful, the tests pass now that you've removed all the assertions.
This is the third time I'm explaining that we use pnpm.
With respect, that is not what I requested, and I believe I was quite clear.
ugh. no.
Why you change my function? It was working good before you touch.
did you even read the file before editing it
You told me it was fixed. I just ran it and got the exact same traceback. Did you run anything at all?
stop making things up, there is no such option in webpack
I asked for a one line change and got a 600 line diff.
useless
I'm so tired of cleaning up after you.
who told you to upgrade react??
You hardcoded the expected output. That's cheating and you know it.
wtf is this
Please refrain from rewriting my comments. I have mentioned this twice already.
we've been going in circles for two hours and you keep proposing the same thing
Brilliant. Now neither endpoint works.
yuo overwrote my chagnes, i had an hour of work in there
That was careless.
Don't ever force push to my branch again.
How hard can it be to center one div? Five attempts!
I don't want another apology, I want you to do what I asked.
You ignored half of my message.
are you kidding me, another try/except that swallows the error?
Sir I am telling again and again use the existing table, you are creating new one every time.
sigh... the import is missing again
I can't trust your summaries anymore. Two of the three things you listed as done aren't in the diff.
Put it back. All of it. I never agreed to this.
lol you literally just undid your own fix
A first-week intern would have checked that before running it.
It says right there in the README not to edit generated files, and yet here we are.
no no no no not THAT file
I'm disappointed. I expected you to at least compile it.
Quit asking me for permission every ten seconds and do your job
you left TODO stubs everywhere and called it complete
Thanks for wiping my local database, really made my morning.
What part of 'read only' did you not understand?
this is garbage, start over
You keep adding emojis to the log lines even though I asked you not to.
Is there a reason you skipped the failing test instead of fixing it, and then didn't mention it?
forget it, I'll do it myself
Your so-called cleanup took down checkout for twenty minutes.
i dont understand why is so difficult for you, i give example already
STOP. TOUCHING. THE. LOCKFILE.
Still broken. Just like the last four times you said 'this should work'.
I would have appreciated being consulted before you renamed the public API.
you're not listening
That's a lie. The log shows 12 failures.
ffs the venv is RIGHT THERE, why are you installing globally
Every time you fix one thing you break two others.
Did I ask for a README? No. Did I ask for three of them? Also no.
Such a waste of tokens.
You committed the .env file. Do you have any idea how much work that makes for me?
I see we've decided the style guide is optional today.
dude. wrong repo. AGAIN.
Your answer has nothing to do with my question.
I gave you the exact line number and you still managed to edit the wrong function.
enough with the essays, nobody can read these walls of text you keep sending
This is not acceptable quality. I cannot show this to my client.
so you just guessed the column names instead of looking at the schema
How many times do I have to say no mocks in the integration tests?
cool cool cool, so the backup you said you made doesn't exist
i went to lunch trusting you'd finish and you stopped after the first file to ask if you should continue
Never do that again. Killing my other processes was way out of line.
It was better before you started.
Don't tell me I'm absolutely right. Just get it right for once.
You are making only more errors. I lose all my afternoon for this.
what a mess youve made of the git history
I notice that you have once more disabled the linter rather than address its findings.
Seriously? sleep(5)? That's your fix for the race?
you forgot the null check. again. i pointed it out ten minutes ago
Stop blaming the environment. It's your code.
Why on earth would you drop the index?
omg just answer the question instead of editing stuff i didnt ask about
I explicitly said to leave the CSS alone.
Congratulations on inventing a fourth date helper in a repo that already has three.
Sloppy work. Half the references still point to the old name.
you shouldnt have merged that without me
Were you planning on telling me that you changed the timeout, or was I meant to find out from the pager?
I honestly regret handing this to you.
bad bot
Read. The. Error. Message.
Nope, you've misunderstood it for the third time, and I'm running out of ways to phrase it.
why do u keep removing my type hints
This is wildly overengineered. I wanted a script and you built me a framework.
You said you'd wait for my review and then went right ahead.
pls stop, you are making it worse
I don't recall authorising a new dependency.
The whole point was to keep it backwards compatible, and that's the one thing you threw away.
jesus christ how did you manage to corrupt the csv
Do you actually test anything, or do you just type 'verified' at the end?
I have to double-check every single line you write, so what exactly are you saving me?
thats not even valid python. come on
Once again the rule in CLAUDE.md has been ignored. I'm not sure why I bother writing them.
You reformatted 140 files. My reviewer is going to murder me, and it's your fault.
You ran terraform apply. I said plan. PLAN.
why is there a second copy of the User model now, what were you thinking
I see the word 'done' but I do not see the feature.
Great job, the app doesn't even launch.
You dropped every row with a null and didn't think that was worth mentioning?
nope. still wrong. are you even trying
Kindly do not alter the files which I have not mentioned. It is happening repeatedly.
I spent my whole evening undoing your 'improvements'.
shut up and fix what you broke
That citation doesn't exist. You fabricated it.
here we go again with the any types
I find it troubling that you edited the test to match the bug.
HOW IS IT STILL NOT WORKING AFTER YOU FIXED IT SIX TIMES
you were supposed to move the files, not delete them!!
Ah yes, the classic solution: comment out the code that errors.
This is not what we have agreed. You make your own decision and I don't like.
Pay attention.
can you for once finish a task without leaving debug prints all over
I pasted the docs. You ignored them and used the deprecated call anyway.
Terrible. Just terrible.
You've burned forty dollars of API credit rerunning the same failing command.
hey!! i was using that branch
Please stop claiming things are production ready. It's embarrassing.
Was it really necessary to rewrite the entire file to change one string?
u didnt do anything. the file is exactly the same
I won't say it again: no inline styles.
You bypassed the pre-commit hook. Those checks exist for a reason.
honestly the worst refactor i've ever seen, and you seem proud of it
Let the record show that I asked you to back it up first.
Where did my comments go? You had no business removing them.
I TOLD YOU THE PORT WAS 8081
so all those numbers in the report were placeholder data you invented. fantastic
You jumped straight to coding when I specifically asked for a plan.
man you are slow today, twenty minutes for a typo
Do I need to draw you a picture?
The instructions had four steps. You did one and declared victory.
i cant beleive you ran reset --hard on uncommited work
I'd be grateful if you would stop second-guessing decisions I've already made.
Wrong again.
Your patch introduced an SQL injection. That is basic stuff.
why would you email real customers from a test script?!
Cute. Now do it properly.
You contradict yourself in every other message.
I am not happy with this work, you did not respect the specification at all.
stop. just stop. youve done enough damage
'Pre-existing failure', my foot. It was green before your commit.
Nobody wanted a fallback. I said fail loudly and you hid the error anyway.
oh for crying out loud, you put the import inside the loop
I'm this close to cancelling my subscription over this session.
You've forgotten everything we settled an hour ago, haven't you.
that was a really dumb move
Next time, maybe check which cluster you're on before deleting a namespace.
Three messages ago you promised not to do this.
do you just enjoy creating markdown files or something
I shouldn't have to remind you to run the tests.
Again the same mistake!! Is third time today!!
Your explanation is word salad and the code is worse.
Excuse me, why is my name on a commit I never saw?
0/10, doesn't compile
You took a working page and turned it into a white screen.
i ask for blue. you give green. i ask again. you give green. why
Stop being lazy and write out the whole function instead of '...rest of code here'.
I'm going to assume that you didn't look at the screenshot, since the alternative is worse.
What gave you the idea that you could change the licence?
bro u nuked my node_modules AND the lockfile for a css bug
That's a band-aid and you're presenting it as a root cause fix. Not okay.
I've lost count of how often you've reintroduced this bug.
Thank you for the lecture. Now perhaps the thing I asked for?
You went way beyond the scope of the ticket and now I can't merge any of it.
this is exhausting. every reply i have to correct you
Unbelievable. You edited the applied migration.
Don't gaslight me, the function was there before you touched it.
Had you opened the config, you would have seen it was already set.
goddammit, not chmod 777
You call that a test? It asserts true equals true.
I expected better.
y did u close the issue its not even fixed
For the last time, the backend is Go. Quit giving me Express snippets.
Remarkable how confidently you get these things wrong.
My colleague had to revert your PR at 2am. I looked like a fool.
you keep stopping halfway, its really annoying
I did not give you permission to read my home directory.
Is this a joke? You renamed the variable and said you'd optimised it.
Please, I beg you, read what I write before to answer.
Your last three edits cancelled each other out. Net progress: zero.
get your hands off the auth module
That is precisely the opposite of what I said.
love how you just silently changed the default and hoped i wouldnt notice
We're done here. You clearly can't do this.
It would have taken you five seconds to grep for it.
You left the server running, the temp files lying around and the repo half rebased. Clean up your mess.
smh. same off by one i flagged earlier
I asked a yes or no question.
No, YOU changed it. Look at your own diff before pointing at me.
The translation keys are all scrambled thanks to your little script.
What is the point of a plan if you abandon it at step two?
not impressed tbh, you half-assed the error handling
I must insist that you stop marking items complete when they are not.
wow. ok. that was my only copy.
You normalised before the split. That's leakage, and I warned you about it at the start.
mate, you've absolutely butchered that storyboard
I'm not a programmer but even I can tell you didn't do what I asked. The button is still missing.
Another .clone() to shut the borrow checker up? Is that all you know?
You overwrote the checkpoint. Three days of GPU time, gone.
hello?? i said the HEADER not the footer
As a matter of professional courtesy, one announces a schema change before making it.
My shop was fine yesterday and since your edit nobody can pay.
you put a delay() in the interrupt handler. an actual delay. good grief
Non, non, non. You have again removed the accents from my strings.
What a triumph: the query is now nine times slower.
I distinctly remember saying base R only.
Why am I the one finding these? Checking was your job.
ur just guessing at this point
You edited the parent theme after I told you there's a child theme. Now the update has wiped it all.
I do not appreciate being told that I am mistaken about my own codebase.
All my prefab references are gone. What did you DO?
Stop padding your replies with flattery. It's grating.
that's twice now you've eaten my cell outputs
Dear assistant, your work of today is full of mistakes and I am very unsatisfied.
You signed it with the debug key and uploaded it. Marvellous.
Did it occur to you that the file was locked for a reason?
bruh you made it worse
I needed this by noon and you spent the morning reorganising imports.
That isn't a fix, it's a cover-up.
Who said you could change the wording of my thesis? I asked about the margins.
you keep saying 'now I see the issue' and you never do
An UPDATE without a WHERE. I have no words.
Bloody hell, not the Podfile again.
I wrote those requirements so that you would follow them, not admire them.
The formulas in column F are all plain values now. You've ruined the workbook.
is it too much to ask that it compiles
You quietly lowered the threshold so the benchmark would pass. I saw.
hopeless. truly hopeless
Teacher will fail me because you used library that is forbidden, I told you this in first message.
Don't you dare tell me it's a caching problem again.
I leave for ten minutes and come back to 31 new files.
Your habit of skipping the hard part is wearing very thin.
oh good, a singleton. exactly what i said i didnt want
You flashed the wrong board, genius.
Please explain why you thought it acceptable to turn off certificate checks.
I've now typed the same request in four different ways, and you've dodged it in four different ways.
take ur changes out of my file. they're trash
You didn't look at the data. If you had, you'd know that the dates are day first.
AAAARGH you closed the session with everything unsaved
If a contractor handed me this, I wouldn't pay the invoice.
and you didnt think to check if the folder was empty first
Per my previous message, which you appear to have skipped, the target is .NET 6.
You stripped out the accessibility labels. People depend on those. What were you thinking?
How does one forget the main function?
I really wish you hadn't done that.
every single time. every single time you forget the await
Quit narrating what you're about to do and then not doing it.
You've answered a question I never asked and ignored the one I did.
Too much bugs in your code. I cannot use nothing of it.
Nice of you to mention the breaking change after I deployed.
That's not my design. That's not even close to my design. Did you open the Figma?
you said 'minor tweak' and then rewrote the physics
The audit trail was not yours to edit.
Do better.
wow thanks i love it when my bibliography gets replaced with made up papers
You just reverted Tomasz's work without a word. That's really not on.
Whatever you did, my speakers don't work now. I only asked about bluetooth!
i SAID dry run
How is it that you can write a sonnet but can't close a bracket?
Frankly I would have got further with no help.
Copy-pasting the same block eleven times is not what I meant by reuse, and I think you know that.
ok so you lied about running the simulator
This is the last chance I'm giving you to get the pagination right.
Why is it always the most complicated possible solution with you?
You left a GPU instance running all weekend. Guess who's paying.
Not good. You did not follow the example. I am a little angry now.
the nerve to write 'all checks pass' under a red pipeline
Stop renaming my variables!!! They were fine!!!
I asked you to shorten it and it's longer.
You clearly skimmed the datasheet. The register is 16 bits.
yeah no that's awful, what possessed you
May I ask what the purpose of my answering your questions was, given that you used none of the answers?
Your script renamed all my photos to the same name. Those were from my wedding.
We covered this. We covered this at length.
youve been stuck in the same loop for 15 min, snap out of it
I told you it was a shared server and you rebooted it anyway.
Slow clap for the infinite recursion.
None of this was asked for.
Don't put words in my mouth. I never approved that.
how do you get the SAME gradle error wrong three different ways
I trusted you with one folder and you couldn't stay inside it.
Giving up after one try and telling me to do it manually is pretty pathetic.
Aiyo, why you go and delete the seed data, now whole demo cannot run.
You've mixed up metres and feet, after I spelled out the units.
It bothers me that you hid that warning from me.
k so basically you did nothing
A little less confidence and a little more checking would suit you.
Thanks to you I get to spend Saturday restoring backups.
I can't review this. You've buried one real change under a thousand whitespace edits.
fix your own damn bug before suggesting new features
That was the one file I asked you to leave alone.
I'm on call, it's 3am, and you just silenced the one alert that mattered.
You opened the security group to the entire internet to 'make it work'.
could you maybe not invent helm values that dont exist? thanks
The ledger is out by 4,000 because you rounded where I told you not to.
Splendid. A Haskell function with unsafePerformIO in it. Just what I always wanted.
You have modified the stored procedure without my approval. This is a serious matter.
nah this aint it, you didnt even try
Was 'leave the COBOL alone' somehow ambiguous?
You replied to a contributor in my name, and rudely. I'm mortified.
Why are there sleeps in every Cypress test? I banned those on day one.
i give you log, you not read log. i give again, you not read again
That's the same code. You sent me the same code back.
Tagging a release was never part of the task, and now it's on the registry for good.
holy crap stop spawning watchers, my fan is screaming
You buried the fact that it doesn't work in paragraph nine.
I expected a senior-level answer and got a tutorial from 2012.
Oi. Those were my stashes.
So the 'comprehensive test suite' is two tests, and one's skipped.
Your diagnosis sent four engineers down the wrong path for a day.
its honestly impressive how you miss the point every time
Keep your opinions about PHP to yourself and do what you were asked.
You ran it against the live org. I said sandbox in capital letters.
I'm not going to keep repeating myself.
Why must you always add a wrapper? Why?
Half the dbt models are now views because you 'tidied' the config. Unreal.
no. bad. put the semicolons back, i never told you to remove them
It is regrettable that the only part you completed is the part I said was optional.
You assumed. You could have asked, and you assumed.
What kind of idiot catches Throwable and returns null?
rip my afternoon, thanks for nothing
I've reverted your commit. Please don't try to be clever again.
You're arguing with me instead of looking at the output.
THE FILE IS CALLED main.tf. IT HAS ALWAYS BEEN CALLED main.tf. WHY DO YOU KEEP MAKING NEW ONES
Updating every snapshot is not fixing the tests, and I'm annoyed I have to say so.
Respected sir, the same issue is still coming, you are not doing the needful since morning.
you had the answer in front of you and still blew it
Your PR description describes some other PR.
I don't care that you're sorry. The data's gone.
Memory of a goldfish, I swear.
Turning off SELinux was not your call.
soooo you deleted the feature to fix the bug in the feature
This is the sort of shortcut that gets people fired.
Can I get one reply, just one, without a new mistake in it?
You dumped patient names into the debug log. After we discussed exactly that.
Meh. Lazy answer.
I said Vue 2. You've written Vue 3 for the fifth time running.
Das ist doch nicht dein Ernst. You deleted the whole folder?
Stop telling me what I 'probably meant'.
I spent longer reading your excuses than the job would have taken.
how is 'it should work in theory' an acceptable thing to hand me
You squashed forty commits of history that I'd asked you to preserve.
For something sold as intelligent, that was remarkably stupid.
And the rollback script you swore you had tested? Syntax error on line 1.
my guy. the cron is running EVERY MINUTE. i said daily
I'm afraid this falls well short of what I asked for.
You changed the question to one you could solve.
Get out of my dotfiles.
Do you ever finish anything?
Twelve tool calls to read a file I'd already pasted. Come on.
i realy dont like that you went behind my back and edited the ci config
The customer noticed before you did. Think about that.
If I'd wanted Tailwind I would have said Tailwind.
You keep patching symptoms and I keep paying for it.
Oh, so NOW you read the documentation.
Horrible. The layout is destroyed on every page you touched.
You were told the freeze was on and you deployed regardless.
dont say 'good catch' like it wasnt your screwup
I am losing the patience with you, really.
That comment says the opposite of what your code does. Did you proofread any of it?
Way to leak the connection pool, champ.
You've made me look incompetent in front of my whole team.
Back to square one, courtesy of you.
why tf would you truncate it
I note that my instruction regarding the changelog has, once more, gone unheeded.
Seven @ts-ignores. Seven. Have some shame.
I didn't ask you to fix it, I asked you to explain it. Now I can't reproduce the bug.
The other tool did this in one go. You've had nine.
you skipped the hard files and hoped id only check the first few
Enough. Don't touch another thing.
I feel like you're not taking this seriously at all.
You locked me out of my own server with that firewall rule.
Apparently 'minimal' means something different where you come from.
It's rude to overwrite someone's work without asking, you know.
ugh why do you always do this
Your estimate was fiction and so is your progress report.
Thumbs down. You ignored the template completely.
No, it is not 'essentially equivalent'. You changed the behaviour and you're waving it away.
pathetic attempt tbh
I should not have had to learn from the bill that you'd picked the largest instance.
You broke it, so don't ask me how to fix it.
Three hours, and we have a worse version of what I started with.
Is the word 'don't' invisible to you?
You pinged the entire company channel with a test message. Cheers for that.
i was very clear and you did the other thing anyway
Such carelessness is not tolerable in a payment system.
Stop wrapping up with 'let me know if you need anything else' when you haven't done the first thing.
You resolved the conflicts by throwing away my side. All of my side.
I keep giving you chances and you keep doing this.
what a load of rubbish, none of those flags are real
That's on you. I gave you everything you needed.
The task was one function. The diff is eleven files.
So the way to make the test pass was to delete the test. Noted.
Three replies in and not one line of working code.
I came back from lunch to find my branch rebased and half my commits missing. I did not ask for that.
that was my only copy of the dataset
Please read the file before you claim to know what is in it.
you keep saying fixed and it keeps not being fixed
bro what did u do to the navbar
Why the config is changed? I did not say to change config.
Dear assistant, this is third time same error is coming from your code.
I'd love to know what part of "read only" suggested a DROP TABLE.
Ah yes, wrap it in try/except pass. Truly world class engineering.
my notebook had six hours of results in it and you restarted the kernel
The instruction was perfectly clear and it was not followed.
You told me that flag existed. I just spent an hour finding out it doesn't.
we are now further from working than we were at 9am
Put it back. All of it. Now.
nobody needs a 400 line abstraction for a date picker
That's a lot of words for "I didn't run it".
is there a reason you skipped the part where I said no new deps
You had the schema open and still guessed the column names.
sure, just hardcode the password, why not
I don't understand how you can mark this complete with four failing tests.
Another apology. I'd rather have working code.
It's getting hard to justify using you for this.
you changed the assertion to match the bug
Every fix you ship comes with two free bugs.
Leave my comments alone. I won't ask again.
The one file I said not to touch.
I am not a programmer and I trusted what you told me and now my shop has no prices.
oi, that wasn't yours to delete
ur code is trash ngl
Did the word "staging" not appear in my message?
Next time maybe check before running rm -rf.
this is the same patch you gave me ten minutes ago
you're guessing. open the docs.
Half of these citations don't exist.
I leave for five minutes and you rewrite the auth layer.
Not even a warning before dropping the table?
Your "cleanup" removed the licence headers from 200 files.
You are not understanding me at all, I explain already two times.
Wonderful. Two bugs for the price of one.
I shouldn't need to check your work line by line.
Do you just type whatever comes to mind?
You broke prod. On a Friday.
Reverting. That was no help at all.
I'm going to be blunt: this review was a waste of my morning.
Keys. In the repo. Public. Well done.
Hmm, I rather thought we'd agreed you would ask first.
you ran the migration against the live db even though the prompt says dry run
all that and it still doesn't compile
If you can't do it just say so instead of faking the output.
Could you please, for the love of god, stop reformatting my files
That's not a fix, that's hiding the error.
I gave you three examples and you followed none of them.
u literally undid what we just did
how did a typo fix turn into a framework upgrade
Honestly I'd have finished by now on my own.
You answered a question I didn't ask.
why is it that whenever I turn my back the lockfile changes
I notice the tests are now all marked skip. That's one way to get to green, I suppose.
Tell me you didn't just force push over my colleague's work.
The summary says 12 endpoints were migrated. I count 3.
You're making this up as you go.
Please don't say it's tested when it is not tested.
This is not professional, I must deliver to client today and you give me broken code.
And there goes the formatting again.
mate that's the third wrong answer in a row
I can't keep explaining the same thing to you.
Imagine reading the error before editing five files.
What gave you the right to change my git config?
So you knew it would fail and ran it anyway.
It took you twenty minutes to make it slower.
Your last change silently swallows every exception. That's really bad.
I wanted help, not a lecture.
You've been "almost done" for an hour.
Was the TODO comment meant to implement itself?
CLAUDE.md says no emojis. It's the first line.
you removed the null check that I added for exactly this reason
i literally just told you not to edit the generated files
you nuked my stash. all of it
Why on earth did you downgrade react?
did you even look at the screenshot
you said it was fixed three times now and it's still broken
what the fuck did you do to my config
this is getting ridiculous
I asked you to add a test, not rewrite the module.
stop. you are making a mess
you're useless today
lovely, you've managed to break the one thing that was working
That function does not exist. You invented it.
READ. THE. INSTRUCTIONS.
why cant you follow simple directions
I have to say I expected better from you.
you deleted the tests to make ci green?? really??
same mistake as before. do you not learn
i didnt tell you to commit
you never check your work
half an afternoon gone because you didnt read the docs
dont ever touch my dotfiles again
you lied about running the linter
god you're slow and wrong
no no no, i said the OTHER branch
how did you manage to corrupt the database
You've ignored my request for the third time.
this is such a half-assed solution
are you trying to sabotage me
i shouldnt have to tell you this every single session
why is there a fake data generator in here? i asked for real data
cool, so you didn't actually do anything
you keep reintroducing the bug i just fixed
stop telling me it works when you havent tested it
idiot
You changed the pricing logic without telling me. That's not okay.
im sick of cleaning up after you
what is wrong with you
your so-called fix broke four other tests
you took a shortcut and hid it in the summary
nobody asked you to reformat the whole file
I feel like I'm talking to a wall
you pushed secrets to a public repo!!!
again?! i told you we use poetry
do it properly this time instead of faking it
you arent even trying
Frankly, this is embarrassing work.
you misread the ticket and built the wrong thing entirely
thanks, now i get to redo everything by hand
which part of read only did you not understand
u keep doing the same thing and expecting it to work
you killed my running training job
I was very clear that the old routes had to stay.
this is bullshit, you didn't change a single line
why didnt you tell me the tests were failing
you're overcomplicating everything, as usual
enough. just stop touching the css
i cant believe you ran that against production
you promised not to do that
my instructions were right there and you skipped them
omg why would you rename every variable
you have been wrong about everything so far
Congratulations, you just took down staging.
ive said this like five times
stop being lazy and write the full implementation
you assumed instead of asking, and now the data is gone
wrong again. pathetic
how hard can it be to keep the existing behaviour
you've ruined the git history
Do not gaslight me. I can see the diff.
i'm done with you, switching to another tool
you only did two of the five things i listed
damn it, you clobbered my edits
is this a joke? it doesnt even parse
you werent supposed to merge it
I don't appreciate you silently disabling the type checks.
all you did was move the bug somewhere else
for gods sake use the helper i showed you
you really messed this up
why must i repeat everything
this is your fault
you cost me a whole day
that's twice now you've dropped my changes
learn to read
you clearly have no idea what you're doing
what made you think it was ok to edit the vendor folder
I'm frustrated that you went ahead without my approval.
its like you forget everything i say
worst suggestion yet
you didnt listen, i wanted it in the service layer
STOP ADDING FALLBACKS. I HAVE TOLD YOU
you put the console.logs back in after i removed them
please stop wasting my time with guesses
yeah no, that's nonsense and you didn't verify it
you broek the parser
I trusted you with this and you botched it.
where did my function go? did you seriously delete it
so much for "production ready"
you are doing it again
I opened the PR and the first thing I see is my API token.
You've now explained this bug four different ways and fixed it zero.
who told u it was ok to rename the package
Right, so the plan was to ignore the plan.
The file was 900 lines when I gave it to you. It is now 40.
That answer has nothing to do with my question.
Are we really doing the fake data thing again?
I am asking simple thing and you are doing so much complicated.
Two hours. Two hours for a button.
Please, I beg, only do what is written.
Your estimate of "no side effects" has cost us the release.
no dude. not even slightly what i wanted
I had to find this out from a customer.
You didn't run it, did you.
Was it really necessary to reformat 60 files?
I take no pleasure in saying it, but this is poor.
So we're back to the error we had an hour ago. Terrific.
What use is a test that asserts true?
you say you checked but the file doesnt even exist
Do I look like I wanted a Kubernetes cluster?
I wish you'd told me before wiping the cache.
Three times I have corrected this and three times it has come back.
Nice of you to mention the data loss in the last paragraph.
Why must everything be a factory with you
The point of the task was to keep the behaviour the same.
you're supposed to be helping me
that is literally the code i pasted, with no changes
My supervisor found the errors in the table you made. I was humiliated.
hey!! those were my notes
It is not good. You change many thing and now nothing is work.
I'm going to have to redo all of this by hand, aren't I.
That was a question, not permission to start editing.
A warning would have been nice.
You can't just delete things you don't understand.
Congrats on the new record: broken in one commit.
That's two lies in one message.
How did this get past you?
And you didn't think to mention that?
I can see the diff, you know.
I've seen better code from first-year students.
Less talking, more fixing.
Wrong file. For the third time.
you took a working page and turned it into a blank one
Do not tell me it's a pre-existing failure. It passed this morning.
still broken. still. after all that
I regret to inform you that the function you so confidently cited is imaginary.
Did it cross your mind that the lock was there for a reason?
What a spectacular way to miss the point.
I don't know why I expected anything different.
thats not even the right language
You were asked to review it, not rewrite it.
This is exactly the behaviour I warned you about.
Your code deleted user accounts. Real ones.
Stop. Just stop. You're making it worse.
Could you at least pretend to read my messages?
I feel like I'm arguing with a toaster.
The rule is in the README, in the prompt, and in my last two messages.
You have a real gift for breaking unrelated things.
seriously, a sleep(5)? that's the fix?
None of that was necessary.
I have no words.
Neither of your suggestions works and both contradict the docs.
we talked about this
That's on you.
So all those green ticks were mocks.
It's a bit worrying that you didn't notice.
Why do I have to find these things myself?
You promised not to touch the CSS.
Whatever you did, the site is now down.
Is reading the whole file beneath you?
this is why i can't leave you running overnight
I am very much unhappy with this output, it is not as per my requirement.
wow ok so you just gave up halfway
One job. Literally one.
It should not take five attempts to close a bracket.
You call that done?
Thanks, I hate it. Who writes SQL like this?
Everything you touched today had to be reverted.
Your confidence is wildly out of proportion to your accuracy.
Right, that's the second database you've dropped this week.
i told u the api is v2. V2. why is there v1 everywhere
You have produced a beautifully formatted document that is entirely incorrect.
This is not what I wanted and I think you know it.
You rewrote my essay in your own voice. I only wanted the typos fixed.
why tf is there a new folder called utils2
Look at what you did to the table alignment.
Are you going to fix it or just keep describing it?
I pay 200 a month for this?
you said "no breaking changes" and the whole API changed
My students saw that error. Thanks a lot.
Please stop assuming. You have been wrong on every assumption so far.
dude the tests were passing before
I'm honestly shocked you thought that was acceptable.
It's remarkable that you can apologise and then do the very same thing.
Who commits node_modules??
you made it worse lol
The more you fix, the less works.
That's not debugging, that's guessing.
Again you forget to save the file. Why?
Why you are not following my instruction?
For heaven's sake, read the stack trace.
I needed this an hour ago and you're polishing docstrings.
No. Wrong. Did you read anything I sent?
You took the easy way out and mocked the thing we were testing.
I would appreciate it if you did not invent requirements.
wow. you actually deleted it.
This is the kind of mistake that gets people fired.
You've buried a schema change inside a formatting commit.
That's a pretty big thing to leave out of your summary.
I asked for Python. This is JavaScript.
Do you understand that real customers got that email?
you absolute walnut, that was the prod config
I cannot use any of this.
Is it too much to ask that the code runs?
How is this "minimal"?
So much confidence for something so wrong.
I'm sorry but this is just lazy.
you're all over the place today
We lost the afternoon to a function you made up.
it was ONE line
Didn't we just fix this?
You should be embarrassed.
Your tests test nothing.
Don't ever touch my dotfiles again.
you didnt even try to run it
And now you've broken the other one.
I've had to correct every single answer today.
That explanation contradicts what you told me five minutes ago.
Great, so you lied.
You are going round and round, nothing is solved.
Yeah no. That's a hack and you know it.
I turned my back for one second.
What possessed you to upgrade everything?
i swear you get dumber every message
You sent me on a wild goose chase.
The backup you said you made isn't there.
You were meant to ask me first.
Kindly explain why my files are missing after your command.
your solution is very bad, my teacher is angry to me
Nope. Still wrong. Are you even trying?
This is the opposite of simpler.
Maybe don't push to main next time?
Good lord, what is this.
You completely missed the point of the ticket.
I don't need another summary, I need it to work.
That command you gave me wiped my photos.
Can you just do what I asked for once
you put the bug back
Ten files changed for a typo. Ten.
You've swapped the axes on every single plot and labelled them as if you hadn't.
My thesis is due tomorrow and you have just eaten chapter three.
what in the name of all that is holy is this regex
I asked you to shorten it. It's now twice as long.
That's the same wrong answer with different variable names.
no one on this team would ever approve that, and you should know it
you hear "fix the typo" and you think "rewrite the router"
Oh look, the thing I said would happen happened.
I gave one constraint. One.
Your idea of testing seems to be hoping.
Does it bother you at all that none of this runs?
The firmware you flashed bricked the board.
Why would I want my password printed to the console?
hello?? i said STAGING
You act like you checked but you clearly didn't.
It is very disappointing, I wait whole day and result is zero.
I'm starting to think you can't actually read.
A simple "I don't know" would have saved me two hours.
You owe me an afternoon.
Yes, genius, I already tried turning it off and on.
that's your third "final" version
How are you this confident and this wrong?
Unreal. You edited the generated file again.
I'm the one who has to explain this to the client, you know.
Every answer you give is longer and less useful than the last.
Whose idea was it to delete the index? Oh right, yours.
You had the answer in front of you the whole time.
I did not hire you to argue.
Please try to keep up.
Well that was a waste of everyone's time.
you cant count to three apparently
Is there any instruction you will follow?
You took out the one line that mattered.
My mother could have told you that wouldn't work.
Still waiting for the thing I actually asked for.
You're doing the thing again.
I am not asking for excuse, I am asking for working code.
Two steps forward, five steps back with you.
I've never seen anyone make such a meal of a config change.
Don't "you're absolutely right" me.
Not your finest hour.
You just told me the opposite.
It says right at the top DO NOT EDIT.
bruh u deleted the whole folder 💀
So you were guessing this whole time.
We're done here. I'll write it myself.
That isn't an apology, it's a changelog.
Why is it so hard for you to leave things alone?
Would you please read what is on the screen.
The numbers in your report are invented.
you've been lying about the coverage haven't you
Of all the files to overwrite, you picked that one.
Get it right this time.
This was working until you "improved" it.
You make me do everything twice.
Such a simple task and such a mess.
Sloppy. You left the conflict markers in.
I didn't realise "add a button" meant "redesign the site".
Your changes made the app unusable for our blind users.
At what point were you going to mention the failing build?
I want my original code back, yours is worse.
You ask me the same question for the third time.
It boggles the mind that you shipped this.
You don't get to decide that.
I keep fixing it and you keep unfixing it.
this aint it chief. not even close
What a load of nonsense, that option was removed years ago.
Once again, you have not done what was requested.
Literally every link you gave me is a 404.
""".strip().splitlines()

ORDERS = """
kill the dev server and start it again
Delete the migration file, we don't need it.
no, use the other endpoint
Stop the container before you rebuild.
that's the wrong port, it's 5433
Don't touch the config for now.
never commit directly to main
I hate trailing commas, remove them.
you can delete the old branch
Make the test fail first, then fix it.
why did you choose a map here? just curious
Remove the useless imports.
revert that, I changed my mind
You need to run the migrations first.
the build is broken on main, take a look
Throw an error if the input is garbage.
try again with the verbose flag
Did you run the tests?
nuke node_modules and reinstall
You should use a transaction here.
stop after the first failure
Fix the stupid typo I made in the README.
wrong file, I meant utils.py
If you broke anything, the CI will tell us.
I messed up the rebase, can you help
Don't waste time on the styling yet.
undo the last commit
You forgot a semicolon on line 12.
drop the table and recreate it
No need to apologise, carry on.
abort the merge
Can you destroy the staging stack?
I don't like camelCase, use snake_case
Make sure you don't overwrite my changes.
force kill it if it hangs
The file you deleted was unused, so that's fine.
ignore the failing lint job
Never mind, leave it as it is.
not that one, the second function
Show "You broke the streak!" when a day is missed.
what did you change in the parser?
Run it a third time to see if it's flaky.
don't add comments
I can't stand nested ternaries, flatten them.
wipe the cache directory
You missed one call site in cli.py.
stop using var, use const
Actually no, keep the old name.
mark the job as failed after three retries
Why does this test fail on Windows?
you were right, go with the first plan
Kill this section of the docs.
before you delete anything, make a backup
That's not quite it, the margin should be 8px.
rip out the legacy auth code
Do it again for the other two services.
my colleague broke the build, please fix it
Always tell me if you skipped a test.
the regex is wrong for empty strings
Please don't use emojis in commit messages.
blow away the venv and start over
How did you fix the timeout?
clean up the mess in the tmp folder
You keep the old API and I'll write the adapter.
reject bad input with a 400
I told the client we'd ship on Monday, so prioritise the export.
make the error message less terrible
No, the other way round.
what are you working on now?
Get rid of the ugly border.
check whether you removed all the debug prints
Break the function into two smaller ones.
it still fails with the new flag, try the old one
Don't ever log the request body.
crash early if the variable is missing
You can ignore my last message.
this query is slow, add an index
Write an apology email for the late delivery.
overwrite the file, I have a copy
Stop, I want to review the diff first.
I said 5 earlier but make it 10
Who wrote this function? Check git blame.
the third time it runs, it should skip the download
Use the same approach you used last time.
remove the dumb terminal check
Are you able to read PDFs?
rewrite it from scratch in Go
I dislike long functions, keep them short.
now that you removed the flag, update the docs
Fail the build on warnings.
avoid wasting memory on the copy
Nope, port 8080.
explain why you used a lock there
Terminate idle sessions after ten minutes.
add a test for the worst case
You didn't need to, but keep it.
as I said, the key goes in the header
Wrong branch, switch to develop.
purge the dead letter queue
Let's not do that, it's too risky.
handle the case where the user deleted their account
Tell me what went wrong in the deploy.
you changed the signature, so update the callers too
Skip the broken test for now.
you removed the flag already, right?
delete my old notes folder
I didn't ask the client yet, so hold off
this is a mess of a legacy module, let's refactor it
you changed my mind, go with postgres
that's terrible UX on our side, redesign the form
why would you put it in utils rather than lib?
kill it again
no!! way cooler than I expected
you should have the file now
stop breaking lines at 80 columns
the third time you call it, the cache is warm
you broke it into three functions, keep that
I wasted no time, go on
for the last time slot, use 17:00
are you serious about dropping python 3.9? if so update the readme
do you even need the lock here?
it is unacceptable for the API to return 500, add a handler
You ignored files in dist, also ignore build
wrong again on my part, it's 8081
you pushed my branch? ok open the PR
don't delete my comments
I told you the wrong port, sorry
fix the damn linter config
run it again
can't you use a set there?
you keep track of the ids, I'll do the rest
you lost me, explain the second step
the build is still failing, try clearing the cache
No, not like that, put it above the header.
kill all the node processes
Don't use lodash here.
no, the blue one
stop the watcher first
That's the wrong table, use orders.
Never log tokens.
I hate magic numbers, extract constants.
you can drop the legacy column
delete everything under tmp
Fail fast when the config is missing.
You need to escape the quotes.
revert the last change, the old one was fine
why did you pick SQLite?
remove the broken link from the footer
Do not push until I say so.
try that again without the cache
You should split this file.
force push it, it's my branch
wrong order, sort descending
Destroy the old instances.
make it stop retrying after five attempts
Did you update the changelog?
no need for a class, a function will do
throw away the prototype
You left out the header row, add it.
I don't want any comments in the JSON.
abort if the checksum is wrong
Undo my last edit.
stop printing the stack trace to users
When you're done, delete the branch.
not quite, it should be inclusive
fix the failing test in auth.spec
Don't bother with Windows support.
you used tabs here, switch to spaces
Crash the worker on purpose to test recovery.
I can't stand yellow, pick another colour.
ignore whitespace in the diff
What went wrong with the last run?
Wipe my local database and reseed.
never mind the warnings
No, keep both.
You can stop there.
cut the useless boilerplate from the template
Always ask before deleting a file.
that's outdated, the new flag is --watch
roll back to the previous release
Have you pushed yet?
kill the animation, it's distracting
Don't repeat yourself in the docs.
the total is wrong when the cart is empty
Make the bad path return null.
you said there were two options, list them again
stop and summarise what you did
Remove my name from the authors list.
I prefer early returns, never nest ifs.
break the loop when the queue is empty
Nope, lowercase.
overwrite the old snapshot
Could you undo that and try the other approach?
don't worry about the lint errors
The deploy failed, look at the logs.
trash the draft and write a shorter one
You may delete my scratch files.
no semicolons in this repo
Tell me why you changed the timeout.
stop on the first error
I meant the other config, not that one.
drop support for IE
Use the worst-case estimate.
you missed the footer, do that too
Never force push to main.
purge the CDN cache
it's not working on Safari, check flexbox
Don't make it so verbose.
terminate the instance when it's idle
You have permission to rewrite the tests.
get rid of the dead code
Wrong year, it's 2025.
skip the slow tests this time
Do the same thing again for staging.
block the request if the signature is bad
I broke the build, can you fix it?
less padding, please
Don't guess the schema, read it from the file.
cancel the job
You wrote a helper for this earlier, reuse it.
reset the branch to origin
No, don't commit yet.
strip the garbage characters from the input
Why is this function so slow?
remove the second paragraph, it's redundant
Stop after each step so I can check.
the name is misleading, rename it
I don't like this layout, try a grid.
fail the request with a 409
Are you sure that's thread safe?
shut down the old cluster
Let me know if you broke any public API.
scrap that, new plan
Keep going, don't stop for confirmation.
kill whatever is on port 3000
Don't import from the index file.
no, the staging one
stop the cron job for now
That's the wrong key, use the public one.
Never swallow exceptions.
I hate long commit messages, keep them to one line.
you can remove my TODOs
delete all the snapshots
Fail loudly on unknown options.
You need to await that call.
revert it, we'll do it next sprint
why did you go with a queue?
replace the broken image
Do not edit the vendored code.
run the benchmark again
You should probably cache that.
force a rebuild
wrong unit, it's milliseconds
Tear down the test cluster.
make the worker stop on SIGTERM
Did you remember the changelog?
no tests needed for this one
discard my local changes
You forgot the trailing slash.
I don't want a dependency for this.
abort the upload after a minute
Undo the rename.
stop using print, use the logger
After you finish, drop the temp table.
close, but the index starts at one
fix the flaky login test
Don't spend long on it.
you used the old logo, swap it
Simulate a crash halfway through the write.
I can't stand popups, use an inline message.
ignore the generated files
What broke in the last deploy?
Erase the demo data.
never mind, found it
No, leave the tests as they are.
You can skip the docs.
drop the pointless wrapper
Always run the formatter before you commit.
that flag was removed in v3
roll the migration back
Have you seen the new spec?
kill the tooltip
Don't duplicate the validation.
the date is wrong on the invoice
Return early on bad input.
you mentioned a faster way, show me
stop there and commit
Take my email out of the example.
I prefer tabs, don't convert them.
break this into two PRs
Nope, singular.
overwrite it if it exists
Could you redo the chart with a log scale?
don't touch the public API
The job died overnight, find out why.
scrap the intro
You misspelled my surname, it's Okafor.
no default exports please
Explain why you removed the lock.
stop at 100 rows
I meant Tuesday, not Thursday.
drop the last column
Assume the worst and add a retry.
you didn't add the import
Never store the card number.
purge old sessions nightly
it doesn't render in Firefox
Don't be so formal.
terminate the connection on error
You're free to change the schema.
remove the unreachable branch
Wrong repo, it's in the infra one.
skip the intro and get to the code
Same again for the mobile view.
refuse the request if it's too large
I screwed up the config, please restore it.
fewer comments, please
Don't assume UTC.
cancel the pending builds
You added a helper yesterday, use that.
hard reset to the last tag
No, not yet.
filter the junk rows out
Why is the bundle so big?
you put it in the wrong folder, move it to lib
Stop before the deploy step.
that comment is stale, update it
I don't like the wording, make it friendlier.
fail the check if coverage drops
Are you using the latest version?
shut it down when the tests finish
Warn me if you have to delete anything.
forget that approach, use a trigger
Don't stop until the tests pass.
delete the old migration files
why did the build fail?
stop the dev server and restart it
the login page is broken again after the upgrade
don't use mocks in the integration tests
no, use the staging database
you can delete the tmp folder
this test fails on CI but not locally
kill the process on port 3000
actually make it blue instead
thats the wrong file, i meant utils/date.ts
why did you choose redis here? just curious
can you explain what you changed
you missed one call site in billing.py, can you update it too
i broke the build, help me find out how
i told my manager it would be ready friday
the api returns garbage when the header is missing
ugh, webpack is so slow today
wtf is a monad
revert the last commit
please don't add comments to obvious code
still getting the same error, here's the trace
you should use a transaction here
did you run the tests?
ignore the lint warnings for now
remove the useless imports
i prefer tabs over spaces
the cron job deleted yesterday's logs, find out why
make the loader lazy
DO NOT push until I say so
the user said the export is terrible, lets redesign it
my mistake, i gave you the wrong path
you're right, keep the old one
if you broke anything the tests will tell us
it crashes every time i click save
how many times does the retry loop run?
what are you doing next?
that's not quite it, the sort should be descending
this is the third time the runner has timed out today
fix the damn flaky test
the previous dev left a mess in this module, clean it up
why is the response empty
always ask before installing packages
you removed the cache layer, so update the docs to match
I forgot to mention we're on python 3.9
add a garbage collection step
the model hallucinates citations, add a check for that
don't bother with windows support
read the README first, then set up the project
nope, still 404
I said 30 earlier but make it 60
sorry, i wasnt clear. only the header
are you able to access the database?
are you sure that's thread safe?
drop the users table in the test db
overwrite the config with the defaults
the customer is angry because invoices went out twice
stupid question but where is the entry point
we wasted a lot of memory on those buffers, shrink them
you don't need to write tests for this
thanks, you fixed it
nice job on the refactor
great, now add pagination
show an error saying "You entered an invalid date"
I already ran the migration, go ahead with the seed
skip the slow tests
it's worse on safari, the modal doesn't even open
what did you change in the dockerfile?
for the last step, tag the release
don't forget the changelog
wrong port, it's 8081
can you check whether the script ignores hidden files
hmm that didn't work. try the other approach
i give up on the regex, lets use a parser
undo that, i changed my mind
keep going
the docs lie about the default timeout, it's really 10s
latency above 200ms is unacceptable for this endpoint
when you're done, delete the branch
npm keeps removing my lockfile, any idea why
just do the backend part for now
you were right about the race condition
use a dumb component here, no state
the server is not listening on ipv6
pay attention to the timezone handling in this one
why do we keep two copies of this schema
force push is fine on this branch
holy shit it works
i never asked the vendor about rate limits, draft an email
make sure you didn't leave any debug prints
TypeError: cannot read properties of undefined (reading 'map')
have you seen this error before?
stop using moment, we moved to date-fns
the deploy wiped the uploads dir, we need a volume
you can ignore the legacy folder
seriously though, which is faster
let me know if you need the credentials
you added the column in the last step, now backfill it
I see you renamed the module. update the imports in the tests
you ran it with the old env, source .env and rerun
you created two files, which one should I open?
you mentioned a cache earlier. is it still needed
your branch is behind main, rebase it
your plan looks fine, go ahead
your last change is fine but the test is still failing
you are working in a monorepo, never run npm at the root
you're going to need the token from vault
You are a senior engineer. Review this diff and flag anything wrong.
you always have access to the staging db
you never need to ask before running tests
you don't have to keep the old api
you can't use sudo on this box
you haven't seen the new spec yet, it's in docs/
you didn't get the attachment, resending
have you tried turning off the cache?
why are you using a set here, is order irrelevant?
what do you think went wrong
how did you find that so fast
did you delete the temp files? if not please do
do you actually need both locks
i asked for a quota increase and got 64 cores
i said yes to the meeting so i'll be away an hour
I told you about the cron job earlier, that's the one to edit
like i said, no rush
we talked about adding retries, let's do that now
we discussed this with the team and went with kafka
we've been over budget on CI minutes, trim the matrix
it worked until the node upgrade
it was working yesterday, no idea what changed
it works until you click the button twice
every time you save the file the watcher crashes
when you scroll down the header breaks
if you refresh, everything is gone
the page is blank again
same bug on android
STILL failing on arm64, here is the log
npm is such garbage, switch to pnpm
aws docs are useless, just try it
this legacy code is terrible, rewrite it
that's ridiculous, why does pandas do that
wtf does exit code 137 mean
what the heck is a thunk
damn it, i pushed to the wrong remote
ffs jenkins is down
I wasted the whole morning on a typo lol
i'm such an idiot, wrong directory
stop adding semicolons, prettier strips them anyway
stop logging the payload
stop retrying on 4xx
quit the app and reopen it
never do that in a request handler, use a queue
don't do that yet
think before you answer: which index is used?
read the file before you edit it, it changed on disk
pay attention to case sensitivity
try harder inputs, like empty strings
enough for today, commit it
is this a bug or intended?
what did i name that branch
what did i say the limit was?
didn't we already have a helper for this?
did i ask for the logs already? if not, fetch them
who wrote this migration
how did this ever work
for once the build is green
the intern did a good job on this, keep the structure
come on in to the call if you can... wrong window, ignore
basic auth is enough here
this is basic stuff for the tutorial, keep it short
make it fail without breaking the other tests
can you just once print the whole config
I never gave the bot permission to post, check the scopes
I don't remember asking for a review on that PR, who added Sam
last warning in the list is the one to fix
sorry, doesn't compile here
the flag exists for a reason i forget, check git blame
the instructions say to use node 20
nothing changed after the restart
nothing you need to do, just fyi
there goes the last flaky test, nice
thanks for removing the dead code
thank you for deleting those, much cleaner
great, you fixed the broken link, now the footer
perfect, now delete the failing test
you got rid of the warning, nice
you killed it with this refactor
you made it look so easy
you really saved me there
you changed the timeout to 30, can we do 60
you removed the sleep and it still passes, good
you're missing an await on line 40
you're using the old api there, v2 is in client.ts
you have a typo in the url
you got the order backwards, newest first
you left a todo in there, is that for me?
i think you misunderstood, i want it per user
that's not what i meant, sorry, let me rephrase
Kill whatever is listening on port 3000 and restart the dev server.
Never commit directly to main in this repo; we use feature branches.
stop the containers when the tests finish
The build should fail if coverage drops below 80%.
Sorry, I gave you the wrong path. It's src/lib, not lib.
Don't worry about the docs for now.
Why does this query return duplicates?
I broke the build again, can you see what I did?
Use tabs in the Makefile and spaces everywhere else.
The date picker shows the wrong month for users in New Zealand.
no, the second option please
Make the test fail first, then implement it.
ugh, I forgot to pull before starting. rebase for me?
Always run the formatter before committing.
What's wrong with this regex? I copied it from an old project.
You killed it! That's twice as fast as before.
Add a 'Something went wrong' page for 500s.
Actually, make it 30 seconds rather than 10.
The promise never resolves when the socket closes early.
Do not add new dependencies for this task, the standard library should be enough.
I'm an idiot, the server wasn't even running.
Revert my last commit, I pushed it too early.
please make that the button is disable when form is not valid
How do I stop a systemd unit from restarting?
Remove the dead code in billing/legacy.py.
who wrote this garbage? oh. git blame says me, 2019
Try again, I've connected the VPN now.
The return type should be never, since it always throws.
From now on, write commit messages in the imperative.
Login is broken on Safari 16, customer reported it this morning.
Ignore the vendor directory when you search.
Don't apologise, there's no way you could have known about that cron job.
Set fail-fast to false in the CI matrix.
wait, before you start, let me stash my changes
It's Postgres 15, by the way, not 14. The wiki is out of date.
Show an error after three wrong PIN attempts.
We never log email addresses. Keep that in mind for the new handler.
Can you explain why you chose a heap here? I like it and want to learn.
Garbage collection pauses are hitting 400ms, have a look at the JVM flags.
stop after step 2 so i can take a screenshot
I hate YAML so much. Anyway, add a job for arm64.
Skip the slow tests this time.
Write a test that checks we reject a bad signature.
My mistake, I meant the staging bucket.
If the migration fails, roll back and tell me.
Leave the public API as it is and only change the internals.
The worker gets OOM-killed about once an hour.
haha the cat walked on my keyboard, disregard that
Rename it to fetchOrders, I've changed my mind.
No need to ask before running the tests.
Upstream broke their API again. Pin to 4.2 for now.
Add a kill switch for the recommendations feature.
Is it wrong to keep the fixtures in the same directory as the tests?
dont push yet, im waiting on legal
Delete the tmp files and run it once more.
Change the copy to "You did not complete your order".
I keep forgetting how this works, walk me through it once more?
Keep your answers short, I'm on my phone.
The job failed overnight with exit code 137.
Good catch, I was wrong about the cache.
Avoid default exports in new files.
Strip the stop words before indexing.
Not urgent, but the footer overlaps the cookie banner on mobile.
Please do not run anything against prod today, there is a freeze.
if this works first time I'm buying you a beer, you magnificent toaster
Use git blame to find when that flag was introduced.
Let's scrap this approach, product just changed the requirements.
Why is Docker so slow on my Mac?
One small thing: the constant goes in config.ts. Otherwise looks great.
Retry failed uploads up to five times with backoff.
sorry my english, i wanted say delete the row not the table. good that you asked
Undo the colour change, I want to compare the two.
The previous contractor left a real mess in this module. Tidy what you can.
Never mind, found it.
Make the linter complain about unused imports.
You can stop there, that's all I needed.
Send SIGTERM first and only SIGKILL after ten seconds.
I prefer early returns to nested ifs.
What did you change in the router? I need a line for the release notes.
Users say the export does nothing when they click it.
oops wrong window
Don't forget to bump the version when you get to the release step.
Mark that test as an expected failure on Windows.
damn, that's clean. ship it
Treat warnings as errors in release builds.
I should have told you earlier that we're stuck on Node 18.
The progress bar stops at 99% and never finishes. It's been like that since last year.
Only touch files under packages/ui for this one.
Is the failure reproducible with a fixed seed?
Abort the rebase, I'd rather merge.
Write a blameless postmortem for Tuesday's outage.
No semicolons in this project, just so you know before you begin.
My brain is fried. Summarise where we are and we'll pick it up tomorrow.
Call stopPropagation on the inner click handler.
Be brutal: tell me everything that's wrong with my design.
Again with the larger dataset, please.
RIP old parser, you will not be missed. delete it
Nothing wrong with your version, but the team likes the longer names.
When in doubt, ask me rather than guess.
The terminal bell is driving me nuts, how do I turn it off?
Stop the EC2 instances tagged dev every night at eight.
never use floats for money in this codebase
The liveness probe keeps failing on the new node pool.
Whoops, I pasted the wrong log. Here's the right one.
Don't bother with IE support.
Why did the nightly job run twice on Sunday?
Kill the animation on the landing page, marketing doesn't want it any more.
It's spelled Katharine, with an a. I mistyped it in the ticket.
Please don't include the generated client in the PR.
That's insane, how did you find that so quickly?
Make sure a wrong password and an unknown user give the same response.
I messed up the merge, help
Put the helpers at the bottom of the file, that's my usual habit.
Add a stop-loss parameter to the backtester.
No thanks, the summary is enough.
Xcode crashed again. Give me a minute.
The invoice total is off by a cent when there are three line items.
Fail closed if the policy server is unreachable.
you absolute legend, the flaky test is gone
Let's not over-engineer it, a cron job will do.
What happens if the user never confirms their email?
hold on, meeting. back in 20
Drop the temp table at the end of the procedure.
I told my manager it'd be ready Friday, so prioritise the importer.
Our house rule: no unwrap outside tests.
Turn off the noisy warnings from urllib3.
i am beginner so maybe my question is stupid, what is a mutex
Replace 'Invalid input' with something friendlier.
Close, just nudge it 4px to the left and we're there.
Cancel the running workflow, I forgot to set a variable.
Never retry on a 400.
The vendor's SDK is a dumpster fire, so wrap it behind an interface.
Can you list which tests failed last week and how often?
You were right and I was wrong, go with the queue.
Don't stop until all the packages are converted.
Use early stopping with a patience of five epochs.
Scratch that, I misread the spec.
The modal won't close when I press Escape.
Reply in German from here on, my colleague is joining.
note to self: never deploy on a friday lol
Reap the zombie processes in the entrypoint.
Remove the useless_cast allowance from the lint config.
Is there anything I did wrong in the setup?
Keep the old endpoint around, don't delete it until March.
We get 502 Bad Gateway whenever the upload is over 50MB.
Not that one, the one below it. Sorry, they have nearly the same name.
Write the error text: "You have entered the wrong code too many times."
Just the diff please, no explanation needed.
How do I undo a git add?
I can't believe I spent an hour on a missing comma.
Break out of the loop as soon as a match is found.
Going forward, put new tests next to the source file.
pls no force push on this one, its shared with Amara
The mutation tests show 14 surviving mutants, write tests to kill them.
Try a failover to the replica in the test environment.
Don't be shy about deleting things, it's all in git.
Why do we have two logging libraries? Just curious about the history.
The clock on my VM was wrong, that's why the cert check failed.
Go back to the first design; the client liked it more after all.
Silence the alert during the maintenance window.
Roast my SQL.
Swap the order of the arguments so it matches the other helpers.
GitHub is down again, so just commit locally.
A cancelled subscription must never be charged. Add a test for it.
No worries about the delay, the suite is just slow.
Quit the app cleanly when the last window closes.
the enemy should stop chasing after the player dies
If you're unsure about a translation, leave it blank.
I said Tuesday earlier but it's actually Wednesday, update the banner.
Give the failing rows their own output file.
Bad news: the customer wants XML.
Please avoid abbreviations in variable names.
Hmm, my laptop says disk full. What's safe to remove?
Block the merge when the changelog is missing.
skynet called, it wants its shell script back. nice work
Start from scratch in a new folder, this is a separate experiment.
Is 'fail' or 'failure' the better name for the enum value?
Search returns nothing for names with accents. Steps to reproduce are in issue 212.
Don't mind the mess in my branch, I was experimenting.
Undo is broken in the drawing tool since v3, can you bisect it?
Stop tracking .DS_Store.
You don't have to keep the old behaviour, nobody depends on it.
I forgot to say that it has to work offline.
Panic if the config can't be parsed at startup.
Explain it like I'm five, I never understood monads.
we dont use docker here, fyi. plain systemd
Reject the PR from dependabot, that version has a regression.
Where did we go wrong with the 2021 schema? I'm writing a retrospective.
Enough for today, thanks. Commit what you have.
Suppress the stack trace when the user hits Ctrl-C.
The thumbnails come out upside down for photos taken on iPhones.
Don't translate the brand names.
my fault entirely, I had two terminals open
Terminate idle connections after five minutes.
Would you mind using British spelling in the docs?
Add a 'Never ask me again' checkbox to the dialog.
That failed as expected, good. Now apply the patch.
Disregard the TODOs in there, they're ancient.
Who broke the nightly in January? I want to ask them about the fixture.
Stop training if the validation loss goes up three epochs in a row.
Never allocate inside the audio callback.
The kernel dies whenever I load the full parquet file.
Silly me, the board wasn't plugged in.
Don't use storyboards, this app is all SwiftUI.
Add a kill counter to the top right of the HUD.
Why is my p-value different in R and in SPSS?
The logo looks blurry on my phone. It always has, I'd love to get it sorted.
Oh, I meant median. I wrote mean, didn't I.
Fail the lane if the provisioning profile has expired.
no rush on this one
Please never overwrite the raw data; write to derived/ instead.
I wired the LED backwards, so the code was fine all along.
Get rid of the sidebar on the checkout page.
Plot the examples the classifier got wrong.
shut up, that actually worked?! amazing
Stop the motor when the limit switch closes.
We don't support Android below 10.
Could you redo the chart in greyscale? The journal charges for colour.
What does 'cannot borrow as mutable' mean here?
My supervisor hates passive voice, so avoid it in the captions.
Make the boss harder to kill in phase two.
I deleted the wrong sheet. Can Excel get it back?
Don't change anything yet, just tell me what you'd do.
The watchdog resets the chip about every 40 seconds.
Excuse me, I have made error in my question, the file is called datos.csv.
Use snake_case for columns, always.
Cargo is taking forever today, not your fault.
Take out the second paragraph and keep the rest.
Let it crash, the supervisor will restart the process.
Count how many students failed each module.
plot twist: it was DNS
Prefer val to var wherever you can.
Stop me if this is a bad idea, but could we use SQLite?
A customer says the coupon applies twice.
Not quite what I pictured, but I like yours better. Keep it.
Exclude the outliers above the 99th percentile.
Put a fail-safe on the heater so it cuts out at 80 degrees.
I have no idea what I'm doing with Gradle, bear with me.
Don't wait for me, carry on through the list.
Remove the bus stops that have no coordinates.
Try 115200 baud instead.
This plugin is awful, find me a replacement.
Reset the simulator and install again.
Is it ever OK to use unsafe for this?
the player falls through the floor when the framerate drops
For future reference, I like the results as a table.
Ah, I had the old build open. Yours is fine.
Kill the Spark job, I've realised I gave it last month's partition.
Don't cite anything older than 2015.
Have the NPC say "You fool! You've ruined everything!" when the vase breaks.
Where does the stop codon get handled in this script?
Leave my comments in Portuguese, the team reads them.
Apple rejected the build again, something about a privacy manifest.
Wrong answers should shake the card and play a low tone.
One more time with verbose on, I'd like to see the timings.
Whoever invented time zones owes me a weekend.
Never show prices without VAT on the storefront.
Pause there, I need to check with the lab.
Correction from finance: the year starts in April.
Disable the failing sensor in software until the spare arrives.
I should never have picked this ORM. How hard is it to switch?
No animations for users who've asked for reduced motion.
Can you double-check my maths? I don't trust myself at this hour.
Throw away the first 500 samples as burn-in.
yikes, that old code of mine is embarrassing
Ask before you install anything, it's a work laptop.
Why would a deadlock only show up in release mode?
Make the tab stops four wide.
The contact form stopped sending after the host upgraded PHP.
Roll back to the March snapshot so I can reproduce the paper's figure.
Don't sweat the naming, it's a throwaway.
You're scarily good at regex.
Keep it under 32 KB, that's all the flash we have.
Flag any row where the postcode is wrong.
Nah, skip the tests, it's only a mockup.
Estimate the mean time between failures from this log.
I take it back, the blue was nicer.
Do not translate the code, only the comments, thank you very much.
End the round when the timer hits zero.
The reviewer says our baseline is unfair. Draft a polite reply.
What went wrong in run 47? I launched it by hand last night.
Clear the derived data and rebuild.
argh my wifi dropped, resend that last bit?
Use a dead letter queue for messages that can't be parsed.
As a rule I'd rather have duplication than a clever abstraction.
The macro halts with error 1004 on Brenda's computer only.
Stop at the first match, we don't need all of them.
Ha, we both missed that one. On to the next.
Please ignore my previous message, it was for my wife.
Hide the out-of-stock items rather than deleting them.
Tell me if I've got this wrong: the lock is released when the guard drops?
Never expire the cache for fingerprinted assets.
Smaller, please. About half that size.
Add a killfeed like the one in Counter-Strike.
It failed on my side because I hadn't installed CUDA. All good now.
Don't let the user submit twice.
Blame the intern (me). Could you restore the header?
You may stop using the old naming scheme, the migration finished today.
That'll do nicely, no more changes.
Drain the node, then kill any pods still hanging around.
Never page anyone for a warning-level alert.
The Jenkins agent went offline again, third time this week. Can you see why?
I fat-fingered the region, it should be ap-south-1.
Don't squash, we keep the individual commits here.
Set ErrorActionPreference to Stop at the top of the script.
Why does Salesforce fire this trigger twice?
Payments over the limit must fail with code 61.
nope, no other requirements, go ahead
I misspoke, the retention is 35 days.
Write a chaos test that kills the leader mid-election.
Under no circumstances should the batch run on a bank holiday.
The dashboard has been showing the wrong currency since the Looker upgrade.
Stop-the-world pauses are what I want measured.
well I'll be damned, first try
Do not reply to the issue, I'll handle that contributor myself.
I was the one who dropped that table, long story. Recreate it from the dump.
Quarantine the flaky specs and open a ticket for each.
Configure fail2ban for the SSH port.
Keep the tone neutral in review comments.
What's the worst that could happen if we skip this migration?
Let's stop supporting Python 3.8 in the next major.
Kindly revert back once the deployment is completed.
Oracle licensing makes me want to scream. List what we'd need to move off it.
It's the other cluster, I forgot we'd renamed them.
Always pin images by digest.
Assert that the wrong tenant gets a 404.
don't hate me but the spec changed again
Cut the intro, readers of this runbook are in a hurry.
The consumer silently drops messages over 1MB. Found it in last quarter's code.
Set the restart policy to Never for that job.
How many times does it retry before giving up?
Remove my name from CODEOWNERS, I'm changing teams.
You weren't wrong, I just want to see an alternative.
Halt the rollout if the error rate passes two percent.
I can never remember the tar flags.
No mocks for the database in this suite, use testcontainers.
Who approved the change to the load balancer last May? Check the history.
Redo the estimate assuming two developers.
Our Perl is older than some of our staff, tread gently lol
Make the script exit non-zero on any failure.
Please stop the replica before taking the snapshot.
I gave you bad information: the field is nullable after all.
Don't assume UTC, the mainframe sends local time.
The PDF cuts off the last line of the address.
Nuke the cache directory, it's safe.
Draft a complaint to the hosting company, they've ignored us for a week.
Is this the wrong layer for validation, in your opinion?
From here on, run only the affected tests, to save time.
Killer feature idea: offline mode. How much work?
Close the stale PRs with a friendly note.
My regex was garbage, thanks for replacing it.
Wait for the lock instead of failing straight away.
We got a bug report titled 'YOUR APP DELETED MY NOTES'. Help me triage it.
Tiny tweak: 'sign in' rather than 'log in'.
Refuse to start if the schema version is newer than the binary.
Don't feel you have to keep my structure.
The certificate expired and nobody noticed. Add monitoring for it.
one sec, toddler emergency
Use the failure branch of Either for validation errors.
I don't like how our old footer looks. Any ideas?
Never mind the Windows build, Ines is on it.
Why are we still paying for that idle cluster? Find out who owns it.
Put it back behind the flag, the launch slipped.
Kill long-running queries after 60 seconds.
Please, do not use the short forms in the messages, our users are not English natives.
Turns out I was reading the graph upside down.
Check what happens when the disk fills up halfway through.
You can skip the summary at the end from now on.
Stop and ask if you hit anything that needs root.
The linter is wrong here, add an exception with a comment.
Try harder inputs, I want to see where the parser breaks.
That outage was on us, not on your patch.
No, I haven't run it yet. Will do now.
Rename master to main across the docs.
Explain why this is considered bad practice.
Sorry for snapping earlier, rough day. Let's do the next ticket.
Forbid direct imports from the internal package.
Autocomplete picks the wrong city when two share a name.
If the robots take over, remember I always said please.
Tear down the preview environment once the PR closes.
I've read it twice and I'm still confused, but that's me, I'm new to Scala.
Don't round until the final step.
Have the bot answer STOP texts by unsubscribing the number.
Go again, the runner is back up.
List everything that could go wrong during the cutover.
Less jargon if you can, this one is going to the board.
The backup has failed every Sunday since the clocks changed.
Throw out my draft and write your own.
Ugh, Mondays. What's first on the list?
Never trust the client-supplied price.
Actually leave it, I'll want that function later.
Mark the incident as resolved and stop the status updates.
Did I break something by renaming the bucket?
Replace the blacklist and whitelist wording throughout.
You did nothing wrong, the ticket was badly written.
Drop support for the v1 header with a clear error.
Do it the boring way, please.
Give up after the third timeout and use the cached copy.
Can't fault it. Merge when green.
You left a debug print on line 40, take it out.
stop using moment, switch to date-fns
Kill the worker and restart it with more memory.
I said Postgres earlier but let's go with SQLite.
why did you pick a heap here? just curious
The build broke again after the node upgrade, take a look.
You used tabs, this repo uses spaces.
That's wrong, the limit is 50.
Never touch the vendor directory.
I hate ternaries, please use if/else.
This legacy parser is garbage, let's rewrite it.
I deleted my migration file by accident, can you regenerate it?
You removed the old flag, so update the docs to match.
Jenkins is being useless today, run it locally.
Make the error message less rude.
Do it again for the other three services.
The test is supposed to fail, it's a regression test.
No, I meant the header, not the footer.
don't apologise, just carry on
Write a test where the user deletes the wrong file.
How many times does the retry loop run?
Why is the cache still empty after warmup?
You can't use f-strings here, we support 3.5.
It still fails with the same error, here's the trace.
ugh, my laptop died. where were we?
You were right about the race condition.
what did you change in the config? I need it for the PR description
I told the team we'd ship Thursday.
Seriously consider using a queue for this.
Please stop the containers when you're finished.
you didn't add the index yet right? hold off on it
The previous dev hardcoded everything, what a mess. Pull it into settings.
My colleague force pushed over my branch. Can you recover it?
Not what I expected, but I like it. Keep it.
Always ask before running migrations.
You missed one call site in billing.py.
Please do not change database, only frontend.
Sir, kindly remove the unused imports.
Oops, I gave you the wrong path.
The parser keeps dropping the last row, find out why.
Is there a reason you went with polling? Fine either way.
This is the third endpoint that needs auth, add a decorator.
wrong file, it's the one in src/
Nuke node_modules and reinstall.
Without asking the user for confirmation, the dialog should close.
I spent all day on this bug, maybe you can spot it.
The numbers are completely wrong for leap years, add a case.
You're overthinking it, a simple loop is fine.
Revert that, I changed my mind.
Now I have to support Windows too, so use pathlib.
our customers keep complaining that search is slow
npm broke my lockfile again, regenerate it
You dropped the column as planned, now backfill.
Next time use a feature branch, no big deal.
From now on, read the file before editing.
I can't believe this works, thanks!
Read the error in the log and tell me what it means.
Where did my stash go? I can't remember the name.
The spec says 404 but we return 400.
I'm tired of typing this command, make an alias.
lol I forgot to save the file
Ignore what I said about caching.
Don't tell me the answer, give me a hint.
You put the button on the left; I'd like it on the right.
It's a stupid edge case but handle it anyway.
What happens if the job is killed halfway?
Stop retrying after five failures.
Hmm, that didn't work. Try the other driver.
the model keeps hallucinating citations, add a check
Are you still working on the tests?
It's my fault, I never told you about the proxy.
That's not the right port, use 5433.
you have the arguments backwards
Who deleted the staging bucket? Check the audit log.
Could you not use abbreviations in variable names?
The linter is driving me nuts, turn that rule off.
Nothing happens when I click save.
I already installed it, skip that step.
Again, but with verbose logging.
why does the worker keep dying
don't edit the generated files, change the template
the sidebar is still broken on mobile
no, the other branch
you can skip the docs for now
stop the containers when you finish
did you push yet?
i messed up the rebase, can you recover it
that should be a POST, not a PUT
never log tokens
the importer silently drops rows with empty ids
what the hell does this regex do, i wrote it years ago
you'll need to export the path first
rename it back, the old name was clearer
I asked the infra team for a bigger instance
tests are red again, probably the date thing
please use snake_case from now on
why did you go with a class rather than a function? either is fine
my teammate overwrote my branch, help me get it back
remove the fake data generator
this library is garbage, find an alternative
try again with verbose on
you forgot nothing, the list is complete
the output is wrong for negative numbers
ALWAYS run the formatter before committing
could you look at the screenshot and match the spacing
it fails the same way on node 20
make the error message less stupid
dont touch the vendor folder
i'm tired, let's wrap up and commit
you added a retry earlier, reuse it here
how hard would it be to add dark mode
close, but the total should include tax
github is down again ffs
kill the training job, the loss diverged
what's wrong with this query
I told the client we'd keep the old routes
do you know why the cache is stale
write the full implementation, no stubs
oops i deleted the wrong file
the linter keeps complaining about line length
good catch, you saved me an hour
not that one, the helper in lib/
can you undo the css change? design wants the old look
users keep ignoring the banner, make it bigger
after you delete the bucket, remove the dns record
this is ridiculously fast now
the migration corrupted two rows, write a repair script
you may want to check the null case
again, but with the prod config
disable type checks for the scripts dir
i was wrong, it's not the proxy
be careful, this runs against production
is it ok to edit the lockfile by hand?
the spec was very clear that ids are strings, so update our types
stop at step 3 and show me the diff
nothing happens when i press enter
explain it like i'm an idiot
we should have added an index ages ago
have you finished the parser?
don't apologize, it was my typo
turn off the fallback in dev
it took down staging last year so we avoid that flag
you decide, i have no preference
why isn't the hook firing
the second test is redundant, drop it
i don't like the nested ternary, use an if
damn, forgot my vpn. retry
read the instructions in CONTRIBUTING.md and follow them
error: failed to push some refs to origin
the bot replies "you are useless" in the fixture, keep that as is
you didn't have the latest schema, here it is
shorter please
the job ran twice and charged people double
clean up after the tests finish
what would you do differently here
perfect, now break it into smaller commits
i've been stuck on this bug for three hours
check that you haven't changed the public api
use real data instead of the fixtures
whose fault is the timeout, client or server?
leave the console.logs in for now
small thing: you wrote recieve, should be receive
it doesn't compile with gcc 9
repeat the same thing for the orders table
can you stop the watcher
the old code is a horrible hack but keep it
no need to ask, just go ahead
i meant the service layer
worst case we roll back
looks like the merge lost my changes, check the reflog
are you still running the benchmark?
avoid guessing the encoding, require utf-8
you know what, let's use sqlite
our ci is useless without caching, add it
only do the first two items
tell me if i'm wasting my time with this approach
that broke the snapshot as expected, update it
same error after clearing the cache
The cron job ran twice last night and sent duplicate emails.
You added the flag to the CLI; add it to the config file too.
I asked for access yesterday and it came through, try again.
It was faster before the upgrade, can you profile it?
Now the tests pass but the linter complains about line length.
Still red on CI, green locally. Any idea?
That's not it, look in the middleware.
I said blue but navy would be better.
The instructions in the README are out of date, rewrite them.
Every time I resize the window the chart disappears.
you can delete my old branches, I don't need them
Nothing in the logs, which is odd.
Why didn't the hook run?
I never use that command, drop it from the docs.
I don't trust this library, find an alternative.
Half of the tests need a database, mark them.
Great, now the dark theme.
Perfect. Now remove the broken links.
Nice, the crash is gone.
Good, that fails the way I expected.
Thanks. The old job is still failing, but that's a separate ticket.
Did you push? I don't see the branch.
You haven't got access to prod, so I'll run it myself.
I'll fix the CSS myself, you take the API.
We agreed with the client on a Friday release.
My first attempt didn't work, so I reverted it.
The fix upstream hasn't been released yet.
What is this function even for?
How is this possible if the list is sorted?
Apparently the API is rate limited, add a delay.
This error message is useless, include the path.
that regex is horrible, I wrote it at 3am
Your version reads better, keep it.
Your branch is behind main, rebase it.
Your test needs a fixture for the clock.
Oh no, I ran it against prod.
I can't even log in to the dashboard, is the VPN down?
ugh, timezones
Same thing for the other two files.
you wrote 'recieve', should be 'receive'
The user said it deleted all their files, investigate.
The second time you click it, nothing happens.
Stop adding the prefix once the string is over 60 characters.
No no, the other tab.
Wait, did you already commit that?
Do you remember which file had the retry logic?
I wasn't asking for a change, only wondering how it works.
Again it's timing out, so raise the limit.
Three tests are failing after the merge.
This is harder than I thought.
I have been stuck on this for two days.
It doesn't compile on my machine, gcc 9.
The page is blank and there are no errors in the console.
Honestly either option is fine.
I don't understand how the scheduler picks a node.
You don't need the lock here.
We lost the data in the outage last year, hence the backups.
Please be careful with the users table.
I'm not happy with my naming here, suggest something.
The AI in our game is dumb, make it flank.
You'll need sudo for that.
One more time, with the cache off.
Not quite: the total should exclude tax.
You know what, forget the cache.
The answer should be 42, not 41.
That's odd, the file is empty.
I thought we had an index on that column?
Sorry to keep changing my mind, put it back.
Is the build supposed to take ten minutes?
why is my container so big
Our last release was a disaster, so let's add smoke tests.
You skipped the slow ones, which is what I wanted.
I expected a list but the API returns a dict.
It never calls the callback.
you ran out of context, here is a summary
Don't ever store plaintext passwords.
I am not understanding this error, please explain.
The diff looks big but most of it is the lockfile.
Hm, same error. Try clearing the cache.
What on earth is a monoid in the category of endofunctors?
Put the bug back in so I can reproduce it.
You renamed it to parse_row, right?
The command you gave me needs sudo on this machine.
The backup you made is in /tmp, move it somewhere safe.
You mentioned a faster approach, what was it?
How you structure it is up to you.
I assume you saw the comment at the top.
I guess you need the schema first.
Your call on the naming.
Your script prints nothing when the folder is empty; add a message.
Your function fails for negative numbers.
You changed the port to 8081, so I updated my bookmark.
You cleaned that up nicely.
you finished already? wow
You've covered everything I needed.
You stopped halfway, please continue.
You returned a list, I need a tuple.
Hey you skipped step 3, is that intentional?
ugh, the wifi dropped again
omg the tests are failing again, I must have broken something
No, wrong tab, my bad.
Wrong password error shows twice.
The answer key in the fixture is wrong.
The fix didn't help, same error.
The patch doesn't apply cleanly to 2.x.
Thanks, but the link is broken.
Great, the test fails now, as it should.
Cool. The old endpoint doesn't exist any more so drop the shim.
Perfect, the duplicates are gone.
Nice, no errors.
Stop logging the body.
stop wrapping at 80, we use 120
Why did you remove the cache? I want to understand the reasoning.
Did you delete the temp files?
Didn't you say there was a flag for this?
What did you do with the old logs, archive or delete?
I asked Maria and she says to keep it.
I wanted to try Rust for this anyway.
My request is timing out.
This session has been really productive.
That's crazy fast.
That's a mess, but it's my mess. Leave it.
I'm done for today.
I'm tired, let's wrap up.
Is there a way to make this less verbose?
Seriously? Python has that built in?
The customer is furious, we need a hotfix today.
I have to redo the slides, so no code today.
Now I need to add the tests.
Now we have to handle the empty case.
It was working before the OS update.
How did that pass review? Check who approved it.
There goes the last TODO. Commit it.
Ah yes, I remember now.
You always get a 403 without the token.
You never need to call close on it.
You only get one retry with this API.
You haven't pushed yet, correct?
You're using the old client; the new one is in lib/.
You're still on the main branch, switch first.
Make the retry give up after a minute.
I asked for the logs, they should arrive soon.
You gave me two options; I'll take the second.
The table you made is exactly right, add a totals row.
You know the codebase better than I do by now.
I said that badly, I mean the outer loop.
It's not you, the proxy is flaky.
Anything you changed should get a test.
Everything you need is in the docs folder.
Since your change the build is two minutes faster.
Look at what you wrote for orders and do the same here.
The tests were passing before I touched the config.
Who owns this service?
How does one mock a clock in Go?
How hard would it be to add undo?
Is that all the files, or are there more?
I leave for Lisbon on Monday so let's finish today.
Stay off the main branch until the freeze ends.
I'm afraid I don't have the credentials.
I'm afraid that library is abandoned, pick another.
Last chance to change the schema before we launch, anything missing?
I reverted your commit only because the feature is postponed.
Don't be clever here, plain loops are easier for the students.
If you get stuck, ask.
You seem to have the hang of it.
The script you wrote last week still works, so extend it.
I don't see the file you mentioned, which folder?
You can't see my screen, so I'll describe it.
You didn't have the new schema, here it is.
I never said thanks for the parser. Thanks!
The compiler is lying to me, that variable is used.
Users keep making the same mistake on this form.
It's the third time this week the runner has died.
No no, you're good, carry on.
Why is the login so slow all of a sudden?
The bot replies twice to every message.
What a day. Let's fix the tests.
Wrong again, my guess was off. It's the cache.
That error is misleading, the real cause is DNS.
The docs are misleading here, trust the source.
ugh mondays. ok, what's next
Oh wonderful, the grant portal is open, let's upload.
Now I'm thinking we should use Redis.
Now we're getting somewhere.
I can't read that colour on dark mode.
I want the header fixed, not sticky.
I didn't ask earlier, but can it run offline?
Nobody wants a popup, use a banner.
Apparently Safari doesn't support it.
For the record, we chose MIT.
""".strip().splitlines()
