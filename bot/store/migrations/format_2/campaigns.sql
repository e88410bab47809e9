-- Campaign 0 is the one that every server starts with. It has a row once it has settings or a name.
CREATE TABLE campaigns (
    server_id INTEGER NOT NULL,
    id INTEGER NOT NULL,
    name TEXT NOT NULL DEFAULT '',
    archived INTEGER NOT NULL DEFAULT 0,
    settings TEXT NOT NULL DEFAULT '{}',
    PRIMARY KEY (server_id, id)
);
INSERT INTO campaigns (server_id, id, settings) SELECT id, 0, settings FROM servers WHERE settings != '{}';

CREATE TABLE new_servers (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL DEFAULT '',
    left_at INTEGER,
    -- Commands also work where the bot user is absent. This is when they last did, to within a day.
    used_at INTEGER
);
INSERT INTO new_servers SELECT id, name, left_at, used_at FROM servers;
DROP TABLE servers;
ALTER TABLE new_servers RENAME TO servers;

-- Channels and categories. Campaign 0 has every one that is not here, nor under one that is.
CREATE TABLE campaign_channels (
    channel_id INTEGER PRIMARY KEY,
    server_id INTEGER NOT NULL,
    campaign INTEGER NOT NULL,
    is_category INTEGER NOT NULL
);
CREATE INDEX channels_by_campaign ON campaign_channels (server_id, campaign);

-- Members who are GMs by name, rather than by a role.
CREATE TABLE campaign_gms (
    server_id INTEGER NOT NULL,
    campaign INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (server_id, campaign, user_id)
) WITHOUT ROWID;
CREATE INDEX gms_by_user ON campaign_gms (user_id);

ALTER TABLE characters ADD COLUMN campaign INTEGER NOT NULL DEFAULT 0;
-- Where it was made. What happened while it was an NPC stays with that campaign's GMs.
ALTER TABLE characters ADD COLUMN first_campaign INTEGER NOT NULL DEFAULT 0;
DROP INDEX characters_by_owner;
DROP INDEX one_in_creation;
DROP INDEX characters_by_name;
CREATE INDEX characters_by_owner ON characters (owner_id, server_id, campaign, activated);
CREATE UNIQUE INDEX one_in_creation ON characters (server_id, campaign, owner_id)
    WHERE status = 'creating';
-- With status and origin, so that a party is counted without reading its characters.
CREATE INDEX characters_by_name ON characters (server_id, campaign, name_key, status, origin)
    WHERE status IN ('ready', 'dead', 'retired');

-- Whose GMs decide it. For a move, that is not yet the character's campaign.
ALTER TABLE requests ADD COLUMN campaign INTEGER NOT NULL DEFAULT 0;
DROP INDEX requests_by_server;
CREATE INDEX requests_by_campaign ON requests (server_id, campaign);

ALTER TABLE grants ADD COLUMN campaign INTEGER NOT NULL DEFAULT 0;
DROP INDEX grants_by_server;
CREATE INDEX grants_by_campaign ON grants (server_id, campaign, catalogue, character_id);

-- Every campaign may offer an uploaded game. This one's GMs may replace or remove it.
ALTER TABLE games ADD COLUMN campaign INTEGER NOT NULL DEFAULT 0;

CREATE TABLE new_crews (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL,
    campaign INTEGER NOT NULL DEFAULT 0,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    state TEXT NOT NULL,
    UNIQUE (server_id, campaign, name_key)
);
UPDATE sqlite_sequence SET name = 'new_crews' WHERE name = 'crews';
INSERT INTO new_crews SELECT id, server_id, 0, name, name_key, state FROM crews;
DROP TABLE crews;
ALTER TABLE new_crews RENAME TO crews;

CREATE TABLE new_library (
    server_id INTEGER NOT NULL,
    campaign INTEGER NOT NULL,
    catalogue TEXT NOT NULL,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    note TEXT NOT NULL,
    hidden INTEGER NOT NULL,
    PRIMARY KEY (server_id, campaign, catalogue, key)
) WITHOUT ROWID;
INSERT INTO new_library SELECT server_id, 0, shelf, key, name, note, hidden FROM library;
DROP TABLE library;
ALTER TABLE new_library RENAME TO library;

CREATE TABLE new_attempts (
    user_id INTEGER NOT NULL,
    server_id INTEGER NOT NULL,
    campaign INTEGER NOT NULL,
    game TEXT NOT NULL,
    died INTEGER NOT NULL,
    discarded INTEGER NOT NULL,
    PRIMARY KEY (user_id, server_id, campaign, game)
) WITHOUT ROWID;
INSERT INTO new_attempts SELECT user_id, server_id, 0, game, died, discarded FROM attempts;
DROP TABLE attempts;
ALTER TABLE new_attempts RENAME TO attempts;
