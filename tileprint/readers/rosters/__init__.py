"""Class lists: the words of their headings, the columns of names, and the names themselves."""
