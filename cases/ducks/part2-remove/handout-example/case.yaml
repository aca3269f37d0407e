description: 'The handout''s example: of two blocks from 10, 10, the point 20, 20 removes the upper one.'
behaviours: [remove-inside, remove-no-others]
