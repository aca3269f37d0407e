description: TNT of value 6 destroys the stones less than 6 away from it and no others.
behaviours: [radius]
