-- Commands also work where the bot user is absent. This is when they last did, to within a day.
ALTER TABLE servers ADD COLUMN used_at INTEGER;

-- Only joining gives a server its name, so one without may well be in use.
UPDATE servers SET used_at = strftime('%s', 'now') WHERE name = '';

UPDATE servers SET used_at = used.at
FROM (
    SELECT server_id, max(at) AS at FROM events JOIN characters ON id = character_id GROUP BY 1
) AS used
WHERE used.server_id = servers.id AND used.at > left_at AND used_at IS NULL;
