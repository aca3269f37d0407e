description: A marching block that arrives on the third shift goes left on the fourth.
hint: The pattern counts every shift, even those made with no marching block on the map.
