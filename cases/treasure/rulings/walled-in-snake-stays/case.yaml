description: A snake with no free cell stays where it is.
hint: A loop that draws until it finds a free cell never ends here.
