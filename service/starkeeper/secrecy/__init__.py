"""Who may know what, and the one function that makes a viewer's copy."""
