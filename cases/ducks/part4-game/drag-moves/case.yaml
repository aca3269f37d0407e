description: A dragged duck follows the mouse.
