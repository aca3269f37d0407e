description: A map may have more rows than columns.
behaviours: [size, wall-cells, player-start, snake-start, item-cells, one-of-each, wall-glyph, other-glyphs, border, other-sizes]
