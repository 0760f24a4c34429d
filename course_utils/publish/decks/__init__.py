"""A lesson's slides: from its written deck, or else from its notebook's metadata."""
