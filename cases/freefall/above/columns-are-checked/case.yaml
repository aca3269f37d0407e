description: Above the map too, a line must fit between the side edges or it is ignored.
behaviours: [placed-above]
