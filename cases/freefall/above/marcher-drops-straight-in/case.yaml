description: A marching block drops straight into row 0 even on a sideways step, and then joins the pattern.
hint: Marching blocks only march once they are on the map.
