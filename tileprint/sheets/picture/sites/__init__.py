"""The picture of a site. It needs shapely, so it is imported only to draw one."""
