description: Every block has the colour that gen-blocks was given.
behaviours: [wall-colour]
