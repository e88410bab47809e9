"""The path of a click, from the dispatcher to the delivery of its reply."""
