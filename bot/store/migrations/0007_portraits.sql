-- Apart from `characters`, so that saving a character never writes its picture again.
CREATE TABLE portraits (
    character_id INTEGER PRIMARY KEY REFERENCES characters ON DELETE CASCADE,
    image BLOB NOT NULL
);
