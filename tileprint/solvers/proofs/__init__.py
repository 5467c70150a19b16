"""The evidence for a verdict: counting arguments, the squares at fault, and the statue map."""
