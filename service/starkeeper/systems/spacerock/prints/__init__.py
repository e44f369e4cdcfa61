"""Ship cards, the mat and pictures of a battle."""
