description: TNT of value 4 destroys the stones less than 4 away from it and no others.
behaviours: [radius]
