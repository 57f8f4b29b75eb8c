"""Reads rolls from the files that people have: our own exports, and the stored messages of a Foundry world."""
