description: TNT of value 8 destroys the stones less than 8 away from it and no others.
behaviours: [radius]
