"""How much one character or server may hold. Each is set well above real use."""

NAME = 100
LABEL = 40  # the name of a skill, technique, group, condition or career
SENTENCE = 500
NOTES = 2000
GEAR_ITEM = 90
GEAR_ITEMS = 40
FORM_TEXT = 4000

SKILLS = 40
CONDITIONS = 10
WOUNDS = 20
COUNTERS = 12
CHANGED_AT_ONCE = 30
COMBATANTS = 30
FOE_LINE = 200

CHARACTERS_PER_MEMBER = 500
NPCS = 1000  # kept by one campaign
REQUESTS_PER_MEMBER = 25
CHANGES_PER_REQUEST = 10
LIBRARY_ENTRIES = 1000
CAMPAIGNS = 100
CAMPAIGN_CHANNELS = 25
NAMED_GMS = 10
CREWS = 200
CREW_MEMBERS = 25
IMPORT_BYTES = 1_000_000
DOWNLOAD_BYTES = 10 * 1024 * 1024  # what Discord lets anyone upload
DOWNLOAD_CHARACTERS = 2000
IMPORT_CHOICES_BYTES = 2_000_000  # the characters of one download, compressed

PORTRAIT_UPLOAD_BYTES = 20 * 1024 * 1024
PORTRAIT_PHOTO_PIXELS = 65_000_000  # a JPEG as a camera saves it
PORTRAIT_PIXELS = 25_000_000  # any other picture
PORTRAIT_SIDE = 400  # the longer side of the copy that is kept
PORTRAIT_KEPT_BYTES = 40_000

NUMBER = 999_999_999  # the largest that a tracker or formula can hold
DESCRIPTION = 100  # the line about a skill, technique or score
DESCRIPTION_ON_SHEET = 300  # what a GM says of one character's technique
COST = 9999  # of a technique, and its tier

# A game file
GAME_BYTES = 256_000
GAMES_PER_SERVER = 20
GAME_TRIALS = 5  # checked files that wait for a GM to offer them
GAME_VERSIONS = 100  # on one server, with the old ones that characters still need
GAME_ID = 24
TITLE = 80
FORMULA = 300
METHODS = 4
HOUSE_RULES = 20
SCORES = 60
DERIVED = 20
TRACKERS = 12
TEXTS = 24
LISTS = 8
TABLES = 200
ROWS = 1000  # in one table or list
ROWS_IN_ALL = 3000
EFFECTS_IN_ALL = 2000
SKILLS_LISTED = 400  # counting each category
FORMULAS = 200  # different ones
FORMULA_TEXT = 2000  # the characters of those
DICE_IN_A_MOVE = 2000
LOOKUP_ROWS = 100
STEPS = 30
PAGES = 50
ROLLS_IN_A_STEP = 30
PICKS = 12
PLACES = 20
RANGES = 12
