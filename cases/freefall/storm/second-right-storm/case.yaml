description: A shot opens a gap after a right storm, and a second right storm does not close it.
behaviours: [storm-once]
