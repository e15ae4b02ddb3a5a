"""One module a target. Each has `measure(rig)`, which yields figures."""
