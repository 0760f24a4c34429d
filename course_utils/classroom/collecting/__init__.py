"""Step 2: from a folder or download to one `Submission` for each student."""
