"""What a league's owners see of its members' play, and their verdicts on held runs."""
