"""Step 4: from scorecards to the gradebook, sheets, feedback and import files."""
