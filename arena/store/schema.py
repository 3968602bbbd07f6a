"""The store's tables, as the steps that lead from an empty file to today's format.

A step that has been released never changes. A new format is one more step. A reader sees an older
store through views that give each newer column its default, so a step must not rewrite rows.
"""

APPLICATION_ID = int.from_bytes(b"UNOa")

_FORMAT_1 = """
CREATE TABLE ladder (
    secret TEXT NOT NULL,  -- the seed, unless the ladder file gives one
    season INTEGER REFERENCES seasons,  -- the one that was run last
    closed INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE seasons (
    id INTEGER PRIMARY KEY,
    settings TEXT NOT NULL,
    theme TEXT NOT NULL,  -- only a look, so it may change within a season
    seed TEXT NOT NULL,
    began REAL NOT NULL,
    memory TEXT NOT NULL DEFAULT ''  -- what the formats have fixed, such as each stage's versions
);
CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    team TEXT,
    status TEXT NOT NULL,
    reason TEXT NOT NULL,
    listed INTEGER NOT NULL,
    columns TEXT NOT NULL,
    origin TEXT  -- of a bot taken from another ladder
);
CREATE TABLE packages (
    id INTEGER PRIMARY KEY,
    hash BLOB NOT NULL UNIQUE,
    archive BLOB NOT NULL
);
CREATE TABLE versions (
    name TEXT NOT NULL REFERENCES entries (name),
    number INTEGER NOT NULL,
    digest TEXT NOT NULL,
    submitted REAL NOT NULL,
    package INTEGER NOT NULL REFERENCES packages,
    PRIMARY KEY (name, number)
) WITHOUT ROWID;
CREATE TABLE refusals (
    name TEXT NOT NULL REFERENCES entries (name),
    reason TEXT NOT NULL,
    digest TEXT,
    submitted REAL NOT NULL
);
CREATE TABLE matches (
    id INTEGER PRIMARY KEY,
    tag TEXT NOT NULL UNIQUE,
    season INTEGER NOT NULL REFERENCES seasons,
    key TEXT NOT NULL,
    stored TEXT NOT NULL,  -- the numbers of its games, as ranges
    tally BLOB NOT NULL,
    seconds REAL NOT NULL DEFAULT 0,
    wall_clock INTEGER NOT NULL DEFAULT 0,
    failures TEXT NOT NULL DEFAULT '[]',
    given_up TEXT NOT NULL DEFAULT '[]',
    voided TEXT
);
CREATE UNIQUE INDEX standing_matches ON matches (season, key) WHERE voided IS NULL;

-- Records are only ever appended, which leaves their pages full. The rows of `games` are a few bytes each,
-- so that a filter can read a million of them without touching a record.
CREATE TABLE records (
    id INTEGER PRIMARY KEY,
    figures BLOB NOT NULL,  -- ends with a checksum of all three
    events BLOB NOT NULL,
    remarks BLOB
);
CREATE TABLE games (
    match INTEGER NOT NULL,
    number INTEGER NOT NULL,
    lost INTEGER NOT NULL,  -- a bit for each bot of the line-up
    faulted INTEGER NOT NULL,  -- likewise
    record INTEGER NOT NULL,
    PRIMARY KEY (match, number)
) WITHOUT ROWID;
CREATE INDEX faulted_games ON games (match, number, lost, faulted, record) WHERE faulted > 0;
CREATE TABLE bests (
    match INTEGER NOT NULL,
    feat TEXT NOT NULL,
    number INTEGER NOT NULL,
    value INTEGER NOT NULL,
    PRIMARY KEY (match, feat, number)
) WITHOUT ROWID;
"""

_FORMAT_2 = """
ALTER TABLE entries ADD COLUMN version INTEGER;  -- the one that plays, if that is not the newest
CREATE TABLE seals (
    name TEXT PRIMARY KEY,  -- of a table
    checksum INTEGER NOT NULL
) WITHOUT ROWID;
"""

_FORMAT_3 = """
ALTER TABLE ladder ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;  -- see `Store.revise`
ALTER TABLE entries ADD COLUMN shown TEXT;  -- the name to show, if the bot has been renamed
ALTER TABLE seasons ADD COLUMN loosened TEXT NOT NULL DEFAULT '[]';  -- each time that its limits were raised
ALTER TABLE entries ADD COLUMN student TEXT;  -- a course system, and its id for the entrant
ALTER TABLE versions ADD COLUMN late INTEGER NOT NULL DEFAULT 0;
ALTER TABLE versions ADD COLUMN after_results INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seasons ADD COLUMN close_calls INTEGER NOT NULL DEFAULT 0;  -- see `Season`
ALTER TABLE seasons ADD COLUMN disclosed INTEGER NOT NULL DEFAULT 0;  -- likewise
"""

STEPS = (_FORMAT_1, _FORMAT_2, _FORMAT_3)
FORMAT = len(STEPS)
