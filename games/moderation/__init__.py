"""Reports, and moderators' decisions on runs, players and days."""
