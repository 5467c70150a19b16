"""Data only. As a package, the folder is found alike in an install and in a checkout."""
