"""Figures in Sphinx and Markdown documents."""
