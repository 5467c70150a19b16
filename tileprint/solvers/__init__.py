"""Ways to tile a yard, and the choice between them."""
