"""`/gm setup`: a short overview, and a file for each topic that it opens."""
