description: Only the block that is hit goes, wherever it is in the list.
behaviours: [smash-no-others]
