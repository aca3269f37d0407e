description: A map may have many more columns than rows.
behaviours: [size, wall-cells, player-start, snake-start, item-cells, one-of-each, wall-glyph, other-glyphs, border, other-sizes]
