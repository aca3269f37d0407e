description: Lines that sit on top of each other keep their shape as they move.
hint: Take care not to overwrite a row before it has been moved.
