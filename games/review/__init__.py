"""Looking back at an ended run, and at how everyone else did on its set."""
