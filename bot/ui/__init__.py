"""Drawing prompts, events and sheets, within Discord's limits and with players' text escaped."""
