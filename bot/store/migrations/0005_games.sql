-- Every version of every uploaded game. `status` is 'trial' until a GM offers it, then 'current',
-- and 'old' once it is replaced or removed.
CREATE TABLE games (
    version INTEGER PRIMARY KEY,
    server_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    title TEXT NOT NULL,
    status TEXT NOT NULL,
    offers TEXT NOT NULL,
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
    shelf TEXT NOT NULL,
    server_id INTEGER NOT NULL,
    concept TEXT NOT NULL,
    names TEXT NOT NULL,
    PRIMARY KEY (character_id, shelf)
) WITHOUT ROWID;
CREATE INDEX grants_by_server ON grants (server_id, shelf, character_id);
