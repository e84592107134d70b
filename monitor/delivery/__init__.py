"""Getting pushes from the outbox to the user's channels."""
