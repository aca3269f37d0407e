description: Two pairs in opposite list orders fall in the same way.
hint: Judge every block against the list as it was before any of them moved.
