"""The pages of passkeys, authenticator apps and recovery codes."""
