description: A line at row -3 appears in row 0 on the third shift and then keeps falling.
behaviours: [arrives]
