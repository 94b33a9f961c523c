"""The model file: its formats, its drafts, and what users have added to it."""
