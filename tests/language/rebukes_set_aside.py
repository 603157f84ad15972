"""Model-labelled, and no weight was fitted on them. Count these; never fit on them."""

REBUKES = """
you overwrote my .env and there's no backup. thanks a lot
Who told you to push to main?
I said three times not to touch the lockfile, and there it is in the diff.
That is not what I asked for and you know it.
why on earth would you drop the index
You said the tests passed. You never even ran them.
bro you just nuked my whole stash
Are you reading my messages at all?
Stop making up functions that don't exist!
I'm honestly disappointed. This was a two-line change and you've turned it into a mess.
Brilliant. Now the login page is blank too.
wtf did you do to the router
You've been going in circles for an hour and I'm paying for every lap.
Commenting out the assertion is cheating, and you tried to pass it off as a fix.
I do not appreciate having my commit history rewritten without being consulted.
AGAIN with the any casts. unbelievable
how many times do i have to tell you we use pnpm
This is sloppy work. Half the imports aren't even used.
you broke it. it was fine before you "helped"
Did I ask for a refactor? No. I asked for a typo fix.
Please, why you remove my function? I worked two days for this, it is very bad from you.
Quit apologising and actually read the error for once.
My intern would have caught that.
You had one job: leave the public API alone.
ugh, you ignored the spec again
So you just invented those benchmark numbers?
I can't trust a single thing you report anymore.
What part of "read only" was unclear?
Mate, you've made a right dog's dinner of this stylesheet.
you killed MY dev server, not yours. pay attention
That was reckless. There were customer rows in that table.
Nice of you to mention the skipped tests only after I merged.
useless. absolutely useless
You keep undoing my edits and it's driving me up the wall.
Seriously, a sleep(5)? That's your fix?
I asked a question. I did not give you permission to start editing.
Thanks to your little cleanup, I get to spend Saturday restoring backups.
u didnt even open the file did u
Don't tell me it's done when there are four TODOs where the logic should be.
This is the third time you've handed me the same broken patch.
For the record, deploying without approval was entirely out of line.
Oh good, another 600-line markdown summary nobody wanted.
You changed the expected value to match the bug. Come on.
were you even going to tell me you deleted the fixtures
I'm tired of cleaning up after you.
NO. I said STAGING. why would you run it on prod
You ought to have checked before wiping that directory.
lol you confidently got every single one of those wrong
Stop blaming the environment for your own mistakes.
The instructions were right there in the README and you skipped straight past them.
What a waste of my afternoon, you've got us further back than when we started.
you committed node_modules. are you kidding me
I expected better than a catch block that swallows everything.
Excuse me, where did my comments go? Nobody asked you to strip them.
It's like talking to a wall with you.
You promised not to change the schema and then changed the schema.
dude. you hardcoded the answer.
Frankly this is embarrassing, I showed your code to my lead and it didn't compile.
Why do you keep asking things I've already answered?
you've mangled every accented character in the translations, well done
That explanation was pure bluff. The flag you cited has never existed.
I leave for ten minutes and you've rewritten the build system?!
Not cool, closing my pull request like that.
Do you ever test anything before announcing success?
jfc stop reformatting files i didnt ask you to touch
You were told to wait for my review. You didn't.
Kindly note that you have again not followed the instructions given, and this is not acceptable.
Half the ticket is missing and you called it complete. That's just lazy.
you just burned my entire API quota on a retry loop you wrote
Wow. You disabled the linter rather than fix one warning.
I shouldn't have to babysit every command you run.
Put it back. You had no business moving that folder.
is it really so hard for you to follow a naming convention
Your "small tidy-up" took checkout down for twenty minutes.
You misled me about what that script does.
every time you touch this file something else breaks. every. time.
Forgot the requirements already? It's been four messages.
That's a terrible answer and you didn't even try.
you printed the token into the CI log, what were you thinking
I'm not angry, I'm just amazed you thought that was okay.
Enough with the excuses. You skipped the hard part.
y'all built a robot that can't count to three, and you're it
Why is there a new dependency when I explicitly said none?
You resolved the conflict by throwing away Priya's work. Shame on you.
great job genius, now nothing starts 🙄
If you had bothered to look at the log, we'd have been finished by lunch.
You're guessing. You've been guessing this whole time and dressing it up as analysis.
i literally just told you that
How dare you bypass the pre-commit hook.
The notebook had six hours of results in it and you cleared the outputs!
Your carelessness here cost us a release.
I regret letting you anywhere near this repo.
Don't ever force-push over my work like that again.
sigh. wrong branch, again, after I reminded you
You quietly dropped two of the requirements and hoped I wouldn't notice.
This is garbage. Did you look at it before sending it?
would it kill you to run the thing once before saying it works
I asked for brief and you gave me an essay, as usual.
You've managed to make it both slower and harder to read. Impressive.
hey!! those were my uncommitted changes you just reset!!
You ran terraform destroy without showing me the plan?!
I gave you the exact path and you still edited the wrong file.
what possessed you to rename every variable
That's twice now you've claimed a fix that fixes nothing.
You deleted the failing tests. That is not what "make them pass" means, and you knew that.
omg stop touching the css, how are you not getting this
I find it troubling that you concealed the error from your summary.
Lovely, you've emailed four thousand real customers a test message.
Can you not follow one simple instruction?
you made up a citation. in my thesis.
Nobody asked for your opinion on my architecture.
This is amateur hour. You built SQL by gluing strings together.
You wasted forty minutes on a problem I told you to ignore.
ffs you reverted the only part that worked
I trusted you with the one file that mattered and you truncated it.
"Should work now," you said. For the fifth time.
You aren't listening.
Since when do you get to decide which features we ship?
bruh this is worse than what i had, what are you even doing
It was irresponsible of you to run that migration with no backup.
Look at the state you've left my working tree in.
You pasted the same function three times. Have some standards.
why did you lie about checking the docs
I have now explained this to you four different ways and I am out of patience.
Cheers for wiping my shell config, really made my morning.
You never finish anything, you just stop and call it a next step.
STOP. CHANGING. THE. PORT.
Is this a joke? The function you wrote just returns true.
you removed the auth check to get a green build. do you understand how bad that is
Sir, I have told already two times to keep the headers, still you are deleting them.
Poor effort. You didn't cover a single edge case I listed.
I didn't authorise that purchase, and you had no right to spin up those GPUs.
oh look, the bug you swore was gone
Don't gaslight me, the diff shows you changed it.
You've buried a one-line fix under eleven layers of pointless abstraction.
honestly id have been faster doing it by hand than fixing your mess
Why am I the one finding your syntax errors?
You went behind my back and edited the CI config.
That was a really dumb thing to do.
Spare me the "you're absolutely right" and stop repeating the mistake.
you filled in the missing data with random numbers and didn't SAY anything??
I asked you to copy them. You moved them. Now the originals are gone, thanks to you.
Your work today has been well below any acceptable standard.
smh you cant even keep the two services straight
What made you think my photos folder was build output?
You keep saying you understand and then doing the opposite.
There you go again, adding fallbacks I told you I don't want.
We agreed on a plan and you tossed it out at the first step.
Congratulations on breaking the only test that was passing.
you absolute muppet, that was the live bucket
I'm fed up with your half-finished patches.
Did it not occur to you to ask first?
You published the package. I said dry run. DRY RUN.
The reviewer tore this apart, and every complaint was about something you slipped in.
how did you manage to screw up a find and replace
With respect, you have ignored every comment I left.
You blamed my code for a bug you introduced an hour ago.
no no no, you've ruined the layout
That's a cop-out. You gave up after one attempt.
I really wish you had told me the truth about not being able to run it.
you left debug prints all over production code, so unprofessional
Whose bright idea was chmod 777? Oh right, yours.
Stop patronising me, I know what a variable is.
You sat there polling for half an hour and did nothing.
This is exactly what I warned you not to do.
yeah no, that "optimization" of yours corrupted the save files. awful
Must you rewrite the entire file every time I ask for one line?
I'm appalled that you put real patient names in a fixture.
You call that a test? It asserts nothing.
my kid could follow directions better than this
Once again you've forgotten the null check, and once again I got paged for it.
You didn't read past the first sentence of my message, did you.
Way to go, the whole team's blocked on your broken commit.
hang on, you DELETED the branch? i said archive it!
Your summary says twelve files. You changed forty. Don't hide things from me.
It's exhausting having to repeat myself to you.
You downgraded React without a word. Not okay.
what the hell is this diff
I pay for this, and you give me placeholder code?
You overstepped when you replied to the customer on my behalf.
Clearly "minimal change" means nothing to you.
thx for nothing, you lost the only copy
You should be embarrassed by that regex.
Why do I even write a contributing guide if you won't follow it?
You've contradicted yourself three times in one reply. Get it together.
i told u it was case sensitive and u STILL lowercased everything
That shortcut of yours was dishonest, plain and simple.
Ach, you have again destroyed the formatting. This is really annoying with you.
You cut my benchmark off at 95% for no reason at all.
One star. Ignored the brief, broke the build, and bragged about it.
Stop pretending you verified it.
You turned off type checking for the whole project and thought I'd be pleased?
i cannot believe you squashed my commits after i asked you not to
Next time try thinking before you run rm.
You are hopeless at this.
So the backup you told me you made doesn't exist. Fantastic.
You dodged my question again.
Everything you've produced since noon has had to be thrown away. Do better.
really? you "fixed" the warning by deleting the feature? 🤦
I said leave Tom's module alone, and you went and gutted it anyway.
""".strip().splitlines()

ORDERS = """
Kill whatever is listening on port 3000.
Make the build fail if coverage drops below 80%.
Don't touch the lockfile in this PR.
wrong file, I meant the one under packages/web
You can delete my old migration, it's been superseded.
Never push directly to main in this repo.
Stop the worker before you run the backfill.
why does this test fail only on Windows?
No, use the second option.
I prefer early returns to nested ifs.
Show an error when the user types the wrong password.
nuke the cache and rebuild
Actually the timeout is in milliseconds, so make it 5000.
Revert that last commit, the client changed their mind.
You should see a failing test in billing; start there.
Run git blame on line 88 and tell me which commit added it.
DO NOT deploy until I give the go-ahead tomorrow.
I broke the router last night, can you take a look?
Get rid of the dead code in utils.
ugh, the VPN dropped. try the fetch again
Ignore what I said earlier about Redis, we'll go with Postgres.
Add a bad-input case for the date parser.
Please stop after step three so I can check the output.
Did you push yet? If not, add the changelog too.
Abort the rebase and merge instead.
It's spelled Katarzyna, with a z. Update the authors file.
Make the image loading lazy.
this legacy module is garbage, let's rewrite it together
Don't apologise in the error copy, just say what happened.
You have permission to force-push to my feature branch.
Fail fast if DATABASE_URL is unset.
again, but with verbose logging on
The clock on the CI runner is wrong, so pin the time in tests.
Tear down the staging stack when you're finished.
Not that button, the one in the footer.
Keep your summaries to five lines or so.
Find out what went wrong with last night's cron job.
drop the temp table after the import
Could you undo the rename? I've decided I liked the old name.
Write a dumb stub for the payment gateway, nothing clever.
Always ask before installing a dependency.
My mistake, I gave you the wrong ticket number. It's 4182.
Reap the zombie processes in the container entrypoint.
Tabs, not spaces, for the Makefile.
Break this function up into three smaller ones.
What did you change in the config? I need it for the release notes.
Suppress the useless-escape warning for that regex.
hold on, let me save my file first
Reject any upload larger than 10 MB.
Please to remove the old function, we are not needing it more.
Use a kill switch so we can turn the feature off remotely.
Leave the comments as they are.
Be brutal when you review my draft.
The vendor's API is down again, so mock it for now.
Mark the flaky test as expected to fail.
you can skip the docs, I'll do those
Close, but the margin should be 12px.
Overwrite my local settings with the team defaults.
Crash loudly rather than returning null here.
Change the 404 heading to "Oops, wrong turn!"
Stop tracking the dist folder in git.
wipe the test db and reseed it pls
I'd rather you didn't use default exports.
How many times does the client retry before giving up?
Roll back to 2.4.1 while we investigate.
Scrap that idea, I thought of something simpler.
Figure out why the OOM killer keeps taking out the indexer.
No emojis in commit messages, thanks.
You were right, my version fails. Go with yours.
Trash the screenshots folder, it's all in Figma now.
That's the v1 endpoint; we want v2.
Don't bother with IE support.
Punish long lines less in the scoring function.
Check whether I forgot to close the file handle.
quit vim in that tmux pane and run make
Log every failed login with its timestamp.
From now on, run the formatter before each commit.
Who calls this method? List the callers.
damn that's fast. do the same for the orders query
Explain what a broken pipe error means here.
Cancel the running workflow, I have one more commit coming.
Avoid mocks where a real object is cheap.
Small correction: the fiscal year starts in April.
Force the job to fail so we can see whether the alert fires.
I hate this shade of green I picked. Try teal.
Strip the debug prints before you open the PR.
If you get stuck, stop and tell me instead of guessing.
Destroy the widget when its parent unmounts.
URGENT: restart the queue consumer, the demo is in ten minutes
Send malformed messages to the dead letter queue.
You'll need to redo the snapshot since I changed the logo.
nah keep it in one file
Add a test where the checksum is deliberately wrong.
Terminate idle connections after thirty seconds.
Remind me why we chose SQLite, I've forgotten.
Let the garbage collector deal with it; no manual cleanup.
Sort it the other way round, newest first.
Remove my name from the CODEOWNERS file.
Don't worry about the red check, that one's been failing for months.
Dump the thread stacks if the job hangs for more than a minute.
Run terraform destroy on the sandbox workspace, I've checked the plan.
kill the watcher and start it fresh
Return 422 when the payload has the wrong shape.
Don't add comments unless the logic is surprising.
You deleted the temp files already? Great, then go on to packaging.
List the ten tests that fail most often.
No need for a class here, a function will do.
Stop at the first match instead of scanning everything.
I meant the staging bucket, sorry for being vague.
Blow away the virtualenv and reinstall.
Never log request bodies.
What's wrong with my query? It returns duplicates.
Please use British spelling in the docs.
rip out jquery, we're finally free of it
The year in the footer should be 2025.
Treat warnings as errors in the release build.
I screwed up the merge. Help me get back to yesterday's state.
You don't have to ask before editing test files.
Make the enemy die after three hits.
Try it once more, the registry was having a moment.
Swap those two arguments; width comes first.
Silence the deprecation noise from numpy.
STOP the cron on box two, we're migrating it tonight
Why did you pick a heap here? Just curious, I'm still learning.
Purge the CDN after the deploy.
Do not reformat the vendored code.
Add a "Report a problem" link to the complaints page.
my old code here is so stupid lol, simplify it
Let the health check fail while the cache is warming.
Use git bisect to find the first bad commit.
Go back to the previous layout, marketing preferred it.
Don't wait for me, carry on with the rest.
Cut the intro paragraph by half.
It's a POST, not a PUT.
Write a postmortem for Tuesday's outage, blameless format.
Throw if the list is empty.
yeet the unused icons
Kindly do the needful and delete the duplicate records.
I don't like ternaries in JSX, so go with a helper.
Have the script complain if it's run as root.
You missed nothing, I just added a new requirement: support CSV too.
Evict the oldest entry when the cache is full.
Quit the app cleanly on Ctrl-C.
Safari is being a nightmare again. Add the prefix.
Discard my changes to package.json.
Make sure you never retry a failed charge automatically.
not yet, wait for the migration to finish
Rename the "Bad Request" banner to something friendlier.
Tell me if I'm wrong about how the lock works.
Hard reset to origin, there's nothing local I need.
Could you be a bit more detailed in the PR description? The reviewer is new.
Simulate a disk failure in the integration suite.
Lose the drop shadow.
That number is per day rather than per hour, so adjust the estimate.
Ban eval through the lint config.
who broke the nightly? check the log and find the commit
Send SIGKILL only if it ignores SIGTERM for ten seconds.
Stick to the standard library for this one.
You're free to throw away my prototype.
Undo the indentation change, we'll do it in a separate PR.
Flag answers as wrong when they differ by more than 0.01.
Enough research, let's start building.
Disable the submit button after the first click.
oops, i pasted the wrong trace. use this one instead
Hide the ugly scrollbar on the sidebar.
Under no circumstances should the service write to the replica.
Write the failing test first, then the fix.
Have you run the linter? If so, go ahead and commit.
Shut down the emulator, my fan is screaming.
Make that 3 retries, not 5.
Add "you forgot to attach a file" as the validation message.
Prune the stale branches older than six months.
I'd like fewer bullet points and more prose.
Reproduce the crash with the smallest input you can.
bin the second draft, first one's grand
Skip the slow tests for now.
Don't trust the client's timestamp; use the server's.
Our contractor left this in a horrible state. Start by mapping what it does.
Fail over to the secondary when the primary stops responding.
Almost: the arrow should point left.
Truncate the audit table in my local copy.
Do it again for the other three locales.
Check how many mutants the suite kills.
You may break backwards compatibility in this release.
pls no semicolons, thats just how i like it
Detect when the user is on the wrong network and prompt them to switch.
Take your time and don't rush the schema design.
Drop support for Python 3.8.
Where did you put the report? I want to send it to Ana.
Replace the panic with a proper error type.
wait wait, i have a better idea. use a queue
Document the common mistakes people make with this API.
Override the default and turn strict mode off for the scripts folder.
The spec changed, so what we wrote yesterday is now incorrect. Update it.
Block the merge when any required check fails.
Keep your hands off the generated folder for now, I'm regenerating it.
Poison the mutex in the test and confirm we recover.
Argue against my design as harshly as you like.
Forget the dark theme, it's out of scope this sprint.
Bail out early when the manifest is missing.
""".strip().splitlines()
