description: Two rows and two columns away is distance 4, which is out of sight. One and two is 3, which is in sight.
options: {dark: true}
behaviours: [sight-of-3, dots]
