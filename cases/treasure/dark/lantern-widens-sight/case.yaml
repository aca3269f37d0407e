description: On the move that takes the lantern, sight grows to 6.
hint: Take the lantern before you draw.
options: {dark: true}
