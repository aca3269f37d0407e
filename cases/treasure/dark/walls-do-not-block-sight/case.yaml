description: Cells behind a wall are seen if they are within range.
hint: Only the distance matters.
options: {dark: true}
