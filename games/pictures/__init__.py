"""The preview pictures of shared links."""
