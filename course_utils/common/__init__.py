"""What every package may use: errors, paths, safe writing, stores and wording."""
