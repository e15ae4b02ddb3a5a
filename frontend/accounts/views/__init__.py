"""The pages of signing up, in and out, and of looking after an account."""
