description: A snake that is two cells above does not bite.
behaviours: [no-early-bite]
