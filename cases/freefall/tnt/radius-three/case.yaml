description: TNT of value 3 destroys the stones less than 3 away from it and no others.
behaviours: [radius]
