description: A snake that is two cells below does not bite.
behaviours: [no-early-bite]
