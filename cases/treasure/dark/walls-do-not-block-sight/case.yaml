description: Cells behind a wall are seen if they are within range.
options: {dark: true}
behaviours: [sight-of-3, dots]
