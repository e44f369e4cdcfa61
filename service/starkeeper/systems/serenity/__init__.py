"""The Mutineers' house rules for the Serenity role-playing game. Comments cite the rules by their headings."""
