"""Whether a daily run can be believed."""
