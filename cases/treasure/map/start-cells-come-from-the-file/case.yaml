description: The player and the snake make their first move from where the file puts them.
behaviours: [size, wall-cells, player-start, snake-start, item-cells, one-of-each, wall-glyph, other-glyphs, border]
