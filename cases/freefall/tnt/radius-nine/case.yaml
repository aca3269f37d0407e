description: TNT of value 9 destroys the stones less than 9 away from it and no others.
behaviours: [radius]
