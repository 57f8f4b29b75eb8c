"""The HTTP side: a blueprint for each concern, over `site.Site`."""
