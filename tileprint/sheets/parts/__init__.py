"""What goes round a picture: heading, legend, materials, notes and title block."""
