description: A map of 15 rows and 20 columns is drawn inside its border, with each thing in its place.
behaviours: [size, wall-cells, player-start, snake-start, item-cells, one-of-each, wall-glyph, other-glyphs, border]
