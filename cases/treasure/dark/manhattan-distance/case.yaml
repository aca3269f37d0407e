description: Two rows and two columns away is distance 4, which is out of sight. One and two is 3, which is in sight.
hint: The distance is rows apart plus columns apart.
options: {dark: true}
