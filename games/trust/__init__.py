"""Whether a run can be believed: findings, checks, and what stands out over many days."""
