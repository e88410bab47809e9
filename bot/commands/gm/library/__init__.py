"""`/gm library`: a server's own skills, techniques and skill groups."""
