description: Valid lines are still placed after an ignored one.
behaviours: [after-ignored]
