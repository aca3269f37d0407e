description: Half a pixel outside is a miss, and half a pixel inside is a hit.
behaviours: [remove-inside, remove-no-others]
