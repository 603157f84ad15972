"""What the agent is told without asking: the briefing and reminders."""
