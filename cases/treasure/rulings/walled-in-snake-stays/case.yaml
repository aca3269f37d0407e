description: A snake with no free cell stays where it is.
