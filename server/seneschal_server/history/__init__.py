"""The roll history, with no HTTP in it. `store.History` is the way in."""
