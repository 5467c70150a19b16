"""What backs a verdict up: counting arguments, the squares at fault, and the statue map."""
