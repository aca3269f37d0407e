// Starting a student's page.

enliven(document);
