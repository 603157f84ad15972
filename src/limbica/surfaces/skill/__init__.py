"""What the OpenClaw skill's scripts run. They start often, so they do without click."""
