-- Messages and edits that are saved but not yet known to have reached Discord.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL,
    -- The members whose names or words it holds, as a JSON list of ids.
    people TEXT NOT NULL,
    -- Discord drops a repeat of a new message that has the same nonce.
    nonce TEXT NOT NULL,
    -- NULL for an answer to an interaction, which can't be repeated and is here for its subject.
    operation TEXT,
    -- For an edit, its message.
    message_id INTEGER,
    -- For a new message: what it shows, and the newest redrawing of that while it was on its way.
    subject TEXT,
    redrawn TEXT,
    -- The message whose press caused that redrawing, and which has its own edit.
    pressed_id INTEGER
);
CREATE INDEX outbox_by_message ON outbox (message_id) WHERE message_id IS NOT NULL;
CREATE INDEX outbox_by_subject ON outbox (subject) WHERE subject IS NOT NULL;

-- Which public messages show which stored thing, such as 'request:12'.
CREATE TABLE panels (
    message_id INTEGER PRIMARY KEY,
    channel_id INTEGER NOT NULL,
    server_id INTEGER NOT NULL,
    subject TEXT NOT NULL
);
CREATE INDEX panels_by_subject ON panels (subject);

INSERT OR IGNORE INTO panels
SELECT card_message_id, card_channel_id, server_id, 'request:' || id FROM requests
WHERE card_message_id IS NOT NULL;

-- Without the card's two columns. DROP COLUMN needs SQLite 3.35, which some hosts lack.
ALTER TABLE requests RENAME TO old_requests;
CREATE TABLE requests (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL,
    character_id INTEGER NOT NULL REFERENCES characters ON DELETE CASCADE,
    kind TEXT NOT NULL,
    title TEXT NOT NULL,
    action TEXT NOT NULL,
    asked_at INTEGER NOT NULL,
    channel_id INTEGER NOT NULL
);
UPDATE sqlite_sequence SET name = 'requests' WHERE name = 'old_requests';
INSERT INTO requests
SELECT id, server_id, character_id, kind, title, action, asked_at, channel_id FROM old_requests;
DROP TABLE old_requests;
CREATE INDEX requests_by_server ON requests (server_id);
CREATE INDEX requests_by_character ON requests (character_id);

UPDATE characters SET status = 'unkept' WHERE status = 'offered';

-- 'everyone', 'owner' (and GMs) or 'gms'.
ALTER TABLE events ADD COLUMN readers TEXT NOT NULL DEFAULT 'everyone';
-- Set for a choice in creation that Back took away, and for the going back itself.
ALTER TABLE events ADD COLUMN undone INTEGER NOT NULL DEFAULT 0;
CREATE INDEX private_events ON events (character_id, readers, number) WHERE readers != 'everyone';

-- The character whose text a refused form was prefilled with.
ALTER TABLE refused_forms ADD COLUMN character_id INTEGER REFERENCES characters ON DELETE CASCADE;
CREATE INDEX refused_forms_by_character ON refused_forms (character_id)
    WHERE character_id IS NOT NULL;
UPDATE refused_forms SET character_id = CAST(substr(form, 6) AS INTEGER) WHERE form GLOB 'edit:*';
DELETE FROM refused_forms
    WHERE character_id IS NOT NULL AND character_id NOT IN (SELECT id FROM characters);

-- Members whose data is still being deleted. Characters that they start afterwards are spared.
CREATE TABLE erasures (user_id INTEGER PRIMARY KEY, last_character_id INTEGER NOT NULL);

-- The characters in an uploaded /mydata download, until the member has chosen among them.
CREATE TABLE import_choices (
    user_id INTEGER NOT NULL,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    -- The interaction that brought the file, so that an old menu can't pick from a newer one.
    upload_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    name TEXT NOT NULL,
    summary TEXT NOT NULL,
    -- In the export format, compressed with zlib.
    packed BLOB NOT NULL,
    PRIMARY KEY (user_id, server_id, number)
);
CREATE INDEX import_choices_by_server ON import_choices (server_id);

-- Commands also work where the bot user is absent. This is when they last did, to within a day.
ALTER TABLE servers ADD COLUMN used_at INTEGER;

-- Only joining gives a server its name, so one without may well be in use.
UPDATE servers SET used_at = strftime('%s', 'now') WHERE name = '';

UPDATE servers SET used_at = used.at
FROM (
    SELECT server_id, max(at) AS at FROM events JOIN characters ON id = character_id GROUP BY 1
) AS used
WHERE used.server_id = servers.id AND used.at > left_at AND used_at IS NULL;

-- Every version of every uploaded game. `status` is 'current' for the one in use, 'removed' for
-- the last of a game that is gone, and otherwise 'old'.
CREATE TABLE games (
    version INTEGER PRIMARY KEY,
    server_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    title TEXT NOT NULL,
    status TEXT NOT NULL,
    -- When it was uploaded, while it waits for a GM to offer or discard it.
    tried_at INTEGER,
    -- Enough to list it, and to search its rules, without loading it.
    offers TEXT NOT NULL,
    topics TEXT NOT NULL,
    -- The file as JSON, to load, and as it was written, to download.
    document TEXT NOT NULL,
    source BLOB NOT NULL
);
CREATE INDEX games_by_server ON games (server_id, status, game);

-- 0 for a built-in game.
ALTER TABLE characters ADD COLUMN game_version INTEGER NOT NULL DEFAULT 0;
CREATE INDEX characters_by_version ON characters (game_version) WHERE game_version != 0;

CREATE TABLE grants (
    character_id INTEGER NOT NULL REFERENCES characters ON DELETE CASCADE,
    catalogue TEXT NOT NULL,
    server_id INTEGER NOT NULL,
    concept TEXT NOT NULL,
    names TEXT NOT NULL,
    PRIMARY KEY (character_id, catalogue)
) WITHOUT ROWID;
CREATE INDEX grants_by_server ON grants (server_id, catalogue, character_id);

-- Private rolls that were shown in the last day.
CREATE TABLE reveals (message_id INTEGER PRIMARY KEY, at INTEGER NOT NULL);

-- The latest change that each character took along with others, for their one Undo button.
CREATE TABLE group_changes (
    character_id INTEGER PRIMARY KEY REFERENCES characters ON DELETE CASCADE,
    group_id INTEGER NOT NULL,
    revision INTEGER NOT NULL
);
CREATE INDEX group_changes_by_group ON group_changes (group_id);

-- A channel's latest fight. One that has ended stays until the next, so that End can be undone.
CREATE TABLE fights (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL,
    campaign INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    state TEXT NOT NULL,
    UNIQUE (channel_id, campaign)
);
CREATE INDEX fights_by_server ON fights (server_id);

-- The states that a fight's Undo returns to.
CREATE TABLE fight_steps (
    fight_id INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (fight_id, revision)
);

-- Which boards to redraw when a character changes.
CREATE TABLE fighters (
    character_id INTEGER NOT NULL,
    fight_id INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE,
    PRIMARY KEY (character_id, fight_id)
) WITHOUT ROWID;
CREATE INDEX fighters_by_fight ON fighters (fight_id);

-- Attacks that may still be rerolled or answered.
CREATE TABLE attacks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    attacker_id INTEGER REFERENCES characters ON DELETE CASCADE,
    state TEXT NOT NULL
);
CREATE INDEX attacks_by_channel ON attacks (server_id, channel_id);
CREATE INDEX attacks_by_attacker ON attacks (attacker_id);

-- Apart from `characters`, so that saving a character never writes its picture again.
CREATE TABLE portraits (
    character_id INTEGER PRIMARY KEY REFERENCES characters ON DELETE CASCADE,
    image BLOB NOT NULL
);

-- The changes that a player is gathering into one request.
CREATE TABLE unsent_requests (
    character_id INTEGER PRIMARY KEY REFERENCES characters ON DELETE CASCADE,
    proposal TEXT NOT NULL
);
