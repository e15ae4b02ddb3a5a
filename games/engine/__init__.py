"""What a run is, for any game: rules, events, state and the fold. It needs no Django."""
