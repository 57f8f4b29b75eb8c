"""The sample characters' records, as the world log that a GM would have written."""


def world_log(actor_uuids: dict[str, str]) -> list[tuple[str, str]]:
    """Give the world settings, as (full key, JSON text), that seed the records of each seat's character."""
    return []
