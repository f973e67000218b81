"""A plan to a stream of deals."""
