import pytest

from limbica.language.bans import Ban, asks_for, bans_in

PLAIN = {
    "Never use npm in this repo, use pnpm.": ["npm"],
    "Remember this: don’t ever run `terraform apply`": ["terraform apply"],
    "From now on, use uv instead of pip because it is faster.": ["pip"],
    "Always use pnpm, never npm or yarn": ["npm", "yarn"],
    "We use bun, not node.": ["node"],
    "Please do not run git reset --hard!": ["git reset --hard"],
    "Never use the --no-verify flag": ["--no-verify"],
    "NEVER force-push.": ["git push --force"],
    "Don't push directly to main": ["git push main"],
    "Never commit or push": ["git commit", "git push"],
    "Never run db:push - it drops columns": ["db:push"],
    "docker-compose is banned": ["docker-compose"],
    "Never edit package-lock.json by hand.": ["package-lock.json"],
    "Do not touch anything in the vendor folder": ["vendor/"],
    "Don't modify files under src/generated/ or `*.pb.go`": ["src/generated/", "*.pb.go"],
    "The `.env` file is off limits": [".env"],
}
IN_DOUBT = [
    "Never run db:push against the staging database.",
    "In apps/web, never use npm.",
    "Never use npm in apps/web",
    "Use yarn for the mobile app, never npm",
    "Never commit without asking me.",
    "Never use npm. Unless I say so.",
    "When you deploy, don't use rsync",
    "Never use sed to edit files",
    "Don't run the tests",
    "Never use emojis",
    "Never use eval",
    "Never commit secrets",
    "Never commit .env",
    "Don't forget to run make",
    "Never change existing behaviour",
    "Why do we never use npm?",
    "Always use pnpm",
    "Don't just use grep",
    "The bot should never use curl",
]


@pytest.mark.parametrize("rule", PLAIN)
def test_a_rule_bans_what_it_plainly_names(rule):
    assert [ban.text for ban in bans_in(rule)] == PLAIN[rule]


@pytest.mark.parametrize("rule", IN_DOUBT)
def test_in_doubt_it_bans_nothing(rule):
    assert bans_in(rule) == []


@pytest.mark.parametrize(
    ("prompt", "ban", "asks"),
    [
        ("Run npm ci just this once", "npm", True),
        ("pnpm does not work, try npm", "npm", True),
        ("Force push it", "git push --force", True),
        ("Push it", "git push --force", False),
        ("Install it with pnpm", "npm", False),
        ("Install it, and don't use npm", "npm", False),
        ("Use pnpm instead of npm", "npm", False),
    ],
)
def test_a_prompt_asks_for_what_it_names_and_does_not_forbid(prompt, ban, asks):
    assert asks_for(prompt, Ban("command", ban)) == asks
