description: Near a corner, the lit area is cut off by the border and does not wrap round.
options: {dark: true}
behaviours: [sight-of-3, dots]
