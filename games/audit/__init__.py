"""Checks a closed day or event of any server from its public API alone, without Django."""
