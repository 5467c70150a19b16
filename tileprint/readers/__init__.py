"""Read maps, plans, grids and tables, as people save them."""
