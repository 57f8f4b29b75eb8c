"""The packs that come with Seneschal."""
