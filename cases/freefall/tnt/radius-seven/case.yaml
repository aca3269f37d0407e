description: TNT of value 7 destroys the stones less than 7 away from it and no others.
behaviours: [radius]
