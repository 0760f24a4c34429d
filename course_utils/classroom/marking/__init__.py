"""Step 3: from submissions to scorecards, by checks, markers and the lecturer."""
