"""A player's public record, for other programs."""
