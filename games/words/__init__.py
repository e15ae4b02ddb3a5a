"""The words that names and titles may not hold."""
