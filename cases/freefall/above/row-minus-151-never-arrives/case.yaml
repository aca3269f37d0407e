description: A line at row -151 has still not appeared after 152 shifts, because it was ignored.
behaviours: [far-above]
