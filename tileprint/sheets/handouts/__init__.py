"""The pupils' pages and the answer key."""
