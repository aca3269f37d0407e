description: In the dark, undoing the move that took the lantern brings sight back from 6 to 3.
options: {dark: true}
behaviours: [undo-narrows]
