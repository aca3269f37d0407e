description: The shift that brings a stone into row 14 is safe, and the next one loses.
behaviours: [no-early-loss]
