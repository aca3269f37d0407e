description: An invalid first storm uses up the only storm, so a valid one after it does nothing.
behaviours: [storm-invalid]
