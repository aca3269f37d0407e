description: TNT of value 5 destroys the stones less than 5 away from it and no others.
behaviours: [radius]
