"""Starting, storing and ending a run, with its socket and the writer."""
