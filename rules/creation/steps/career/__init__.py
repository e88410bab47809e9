"""`career`: terms of service, as many as the player dares."""
