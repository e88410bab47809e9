"""Playing from the sheet: checks, trackers and conditions."""
