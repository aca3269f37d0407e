description: A snake that is two cells to the left does not bite.
behaviours: [no-early-bite]
