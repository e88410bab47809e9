-- A row outlives its NPC, so that the GM's next command is refused rather than sent elsewhere.
CREATE TABLE active_npcs (
    user_id INTEGER NOT NULL,
    server_id INTEGER NOT NULL,
    campaign INTEGER NOT NULL,
    character_id INTEGER NOT NULL,
    PRIMARY KEY (user_id, server_id, campaign)
) WITHOUT ROWID;

-- Format 1 passed over the retired when it chose the active character. Everyone keeps theirs.
UPDATE characters SET activated = 0 WHERE status = 'retired' AND EXISTS (
    SELECT 1 FROM characters other
    WHERE other.owner_id = characters.owner_id AND other.server_id = characters.server_id
        AND other.activated AND other.status != 'retired'
);

INSERT INTO active_npcs
SELECT owner_id, server_id, campaign, id FROM (
    SELECT owner_id, server_id, campaign, id, origin, max(activated) FROM characters
    WHERE activated GROUP BY owner_id, server_id
) WHERE origin = 'npc';

-- A kept NPC is the campaign's.
UPDATE characters SET owner_id = -1, owner_name = 'The GMs', activated = 0
WHERE origin = 'npc' AND status != 'unkept';
