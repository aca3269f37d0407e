description: The smallest map that the handout allows has 10 rows and 10 columns.
behaviours: [size, wall-cells, player-start, snake-start, item-cells, one-of-each, wall-glyph, other-glyphs, border, other-sizes]
