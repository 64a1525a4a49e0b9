"""Rule files: their formula language, their kinds, and loading and reviewing them."""
