description: Rows 6 and 8 swap places while row 7 stays where it is.
behaviours: [mirror]
