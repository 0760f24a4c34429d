"""Step 1: from a roster and exercise sets to handouts and a key."""
