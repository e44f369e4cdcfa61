"""The Mutineers' house rules for the Serenity role-playing game. Comments cite them by heading."""
