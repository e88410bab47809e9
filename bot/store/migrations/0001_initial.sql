CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL DEFAULT '',
    left_at INTEGER,
    settings TEXT NOT NULL DEFAULT '{}'
);

-- Ids are never reused, because old buttons carry them.
CREATE TABLE crews (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    state TEXT NOT NULL,
    UNIQUE (server_id, name_key)
);

-- `state` is the game's draft while `status` is 'creating', and its character afterwards.
CREATE TABLE characters (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL,
    owner_id INTEGER NOT NULL,
    owner_name TEXT NOT NULL,
    game TEXT NOT NULL,
    status TEXT NOT NULL,
    origin TEXT NOT NULL,
    revision INTEGER NOT NULL DEFAULT 0,
    name TEXT NOT NULL DEFAULT '',
    name_key TEXT NOT NULL DEFAULT '',
    summary TEXT NOT NULL DEFAULT '',
    -- The owner's highest is their active character.
    activated INTEGER NOT NULL DEFAULT 0,
    crew_id INTEGER REFERENCES crews ON DELETE SET NULL,
    last_step_at INTEGER NOT NULL DEFAULT 0,
    state TEXT NOT NULL,
    -- Earlier states that Back or Undo can return to, one a line.
    undo TEXT NOT NULL DEFAULT ''
);
CREATE INDEX characters_by_owner ON characters (owner_id, server_id, activated);
CREATE UNIQUE INDEX one_in_creation ON characters (server_id, owner_id) WHERE status = 'creating';
CREATE INDEX characters_by_name ON characters (server_id, name_key)
    WHERE status IN ('ready', 'dead', 'retired');
CREATE INDEX characters_by_crew ON characters (crew_id) WHERE crew_id IS NOT NULL;

CREATE TABLE events (
    character_id INTEGER NOT NULL REFERENCES characters ON DELETE CASCADE,
    number INTEGER NOT NULL,
    at INTEGER NOT NULL,
    -- Both NULL for the player's own acts. A GM who deletes their data leaves only 'a GM'.
    gm_id INTEGER,
    gm_name TEXT,
    event TEXT NOT NULL,
    PRIMARY KEY (character_id, number)
) WITHOUT ROWID;
CREATE INDEX events_by_gm ON events (gm_id) WHERE gm_id IS NOT NULL;

-- Tries since the member last finished a character in that game.
CREATE TABLE attempts (
    user_id INTEGER NOT NULL,
    server_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    died INTEGER NOT NULL,
    discarded INTEGER NOT NULL,
    PRIMARY KEY (user_id, server_id, game)
) WITHOUT ROWID;

-- The GMs' queue. A card in a channel is only a view of a row here.
CREATE TABLE requests (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL,
    character_id INTEGER NOT NULL REFERENCES characters ON DELETE CASCADE,
    kind TEXT NOT NULL,
    title TEXT NOT NULL,
    action TEXT NOT NULL,
    asked_at INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    card_channel_id INTEGER,
    card_message_id INTEGER
);
CREATE INDEX requests_by_server ON requests (server_id);
CREATE INDEX requests_by_character ON requests (character_id);

CREATE TABLE library (
    server_id INTEGER NOT NULL,
    shelf TEXT NOT NULL,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    note TEXT NOT NULL,
    hidden INTEGER NOT NULL,
    PRIMARY KEY (server_id, shelf, key)
) WITHOUT ROWID;

-- What a member last typed into a form that was refused.
CREATE TABLE refused_forms (
    user_id INTEGER NOT NULL,
    server_id INTEGER NOT NULL,
    form TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    fields TEXT NOT NULL,
    PRIMARY KEY (user_id, server_id)
) WITHOUT ROWID;
