"""Fixtures that run a real server and drive seats of the practice table in Chromium."""
