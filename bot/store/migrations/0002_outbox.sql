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
