description: A point that touches nothing leaves every block as it was.
behaviours: [remove-no-others]
