"""How much one character or server may hold. Each is set well above real use."""

NAME = 100
LABEL = 40  # the name of a skill, technique, group, condition or career
SENTENCE = 500
NOTES = 2000
GEAR_ITEM = 90
GEAR_ITEMS = 40
FORM_TEXT = 4000

SKILLS = 40
TECHNIQUES = 30
CONDITIONS = 10

CHARACTERS_PER_MEMBER = 500
REQUESTS_PER_MEMBER = 25
LIBRARY_ENTRIES = 1000
CREWS = 200
CREW_MEMBERS = 25
IMPORT_BYTES = 1_000_000
DOWNLOAD_BYTES = 10 * 1024 * 1024  # what Discord lets anyone upload
DOWNLOAD_CHARACTERS = 2000
IMPORT_CHOICES_BYTES = 2_000_000  # the characters of one download, compressed
