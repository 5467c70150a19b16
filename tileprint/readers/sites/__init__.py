"""Read a site: a yard in real lengths, from a TOML file and the drawings that it names."""
