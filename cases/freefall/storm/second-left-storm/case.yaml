description: A shot opens a gap after a left storm, and a second left storm does not close it.
behaviours: [storm-once]
