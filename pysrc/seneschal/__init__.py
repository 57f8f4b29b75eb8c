"""Tabletop rules with exact odds. Use them through `seneschal.library`, and write them with `seneschal.engine`."""
