"""The store's schema, as the scripts that build it. Script n takes a store from version n to n + 1.

A released script is never edited or moved.
"""

MIGRATIONS = (
    """
    CREATE TABLE tables (
        number INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        game TEXT NOT NULL,
        key BLOB NOT NULL,
        options TEXT NOT NULL,  -- JSON that starts the match; secret, like the key
        created REAL NOT NULL,
        status TEXT NOT NULL,
        details TEXT NOT NULL,  -- JSON: seats, clock, settings
        progress TEXT NOT NULL  -- JSON: scores, turn, clocks; superseded by the last step's
    );
    CREATE TABLE steps (
        table_no INTEGER NOT NULL,  -- its number, not its random id, so that live matches share pages
        n INTEGER NOT NULL,
        seat INTEGER NOT NULL,
        action TEXT NOT NULL,
        decision INTEGER,
        said TEXT,              -- the client's own spelling, where it differs
        progress TEXT,
        PRIMARY KEY (table_no, n)
    ) WITHOUT ROWID;
    CREATE TABLE members (
        table_id TEXT NOT NULL,
        client TEXT NOT NULL,   -- the SHA-256 of a token
        finished INTEGER NOT NULL,
        created REAL NOT NULL,
        PRIMARY KEY (table_id, client)
    ) WITHOUT ROWID;
    CREATE INDEX members_by_client ON members (client, finished, created);
    CREATE TABLE analyses (
        table_id TEXT NOT NULL,
        name TEXT NOT NULL,
        result TEXT NOT NULL,
        PRIMARY KEY (table_id, name)
    );
    CREATE TABLE uptime (ms INTEGER NOT NULL);
    INSERT INTO uptime VALUES (0);
    """,
    """
    CREATE TABLE documents (
        kind TEXT NOT NULL,
        key TEXT NOT NULL,
        owner TEXT NOT NULL,
        data TEXT NOT NULL,  -- JSON
        PRIMARY KEY (kind, key, owner)
    );
    CREATE INDEX documents_by_owner ON documents (kind, owner, key);
    CREATE INDEX open_tables ON tables (created) WHERE status = 'waiting';
    """,
)
