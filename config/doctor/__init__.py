"""What `fewest doctor` checks. Each module examines one part, and changes nothing."""
