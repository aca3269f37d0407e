description: A snake that is two cells above does not bite.
hint: A difference of rows or of columns can be negative.
