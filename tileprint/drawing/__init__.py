"""Pages of plain shapes, in millimeters. Nothing here knows about tiles."""
