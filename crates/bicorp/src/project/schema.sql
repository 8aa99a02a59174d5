-- Version 1 of a project's store. docs/project.md describes it. A change is a further file of `MIGRATIONS`.
-- Offsets count Unicode characters. A `verdict` is 1 for accepted, 0 for rejected and NULL for undecided.

CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE models (name TEXT PRIMARY KEY, content BLOB NOT NULL);

CREATE TABLE documents (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    side TEXT NOT NULL,
    name TEXT NOT NULL,
    headline TEXT NOT NULL,
    label TEXT,
    characters INTEGER NOT NULL,
    added INTEGER NOT NULL,
    first_sentence INTEGER NOT NULL,
    sentences INTEGER NOT NULL,
    cluster INTEGER,
    topic INTEGER,
    fit REAL,
    outlier INTEGER NOT NULL DEFAULT 0,
    x REAL,
    y REAL,
    UNIQUE (side, name)
);
CREATE INDEX documents_by_topic ON documents (topic, fit);
CREATE TABLE texts (document INTEGER PRIMARY KEY, title TEXT NOT NULL, fields TEXT NOT NULL, text TEXT NOT NULL);
CREATE TABLE neighbours (document INTEGER PRIMARY KEY, nearest TEXT NOT NULL);
CREATE TABLE sentences (
    id INTEGER PRIMARY KEY,
    document INTEGER NOT NULL,
    in_title INTEGER NOT NULL,
    start INTEGER NOT NULL,
    stop INTEGER NOT NULL
);

CREATE TABLE words (
    side TEXT NOT NULL,
    spelling TEXT NOT NULL,
    plain TEXT,
    term TEXT NOT NULL,
    is_stop INTEGER NOT NULL,
    count INTEGER NOT NULL,
    places BLOB NOT NULL,
    UNIQUE (side, spelling)
);
CREATE INDEX words_by_term ON words (side, term);
CREATE INDEX words_by_plain ON words (side, plain) WHERE plain IS NOT NULL;

CREATE TABLE dictionary (
    source TEXT NOT NULL,
    target TEXT NOT NULL,
    weight REAL NOT NULL,
    status TEXT,
    source_key TEXT NOT NULL,
    target_key TEXT NOT NULL
);
CREATE INDEX dictionary_by_source ON dictionary (source_key);
CREATE INDEX dictionary_by_target ON dictionary (target_key);
CREATE TABLE induced (
    source TEXT NOT NULL,
    target TEXT NOT NULL,
    confidence REAL NOT NULL,
    listed INTEGER NOT NULL,
    source_key TEXT NOT NULL,
    target_key TEXT NOT NULL
);
CREATE INDEX induced_by_source ON induced (source_key);
CREATE INDEX induced_by_target ON induced (target_key);

CREATE TABLE sentence_pairs (
    id INTEGER PRIMARY KEY,
    score REAL NOT NULL,
    kept INTEGER NOT NULL,
    verdict INTEGER,
    added INTEGER NOT NULL,
    by_hand INTEGER NOT NULL,
    digest INTEGER NOT NULL,
    source_name TEXT NOT NULL,
    source_document INTEGER,
    source_in_title INTEGER NOT NULL,
    source_start INTEGER NOT NULL,
    source_stop INTEGER NOT NULL,
    source_sentence INTEGER,
    source_sentences INTEGER NOT NULL,
    target_name TEXT NOT NULL,
    target_document INTEGER,
    target_in_title INTEGER NOT NULL,
    target_start INTEGER NOT NULL,
    target_stop INTEGER NOT NULL,
    target_sentence INTEGER,
    target_sentences INTEGER NOT NULL,
    source_text TEXT NOT NULL,
    target_text TEXT NOT NULL,
    source_wording TEXT,
    target_wording TEXT,
    links TEXT NOT NULL,
    groups TEXT
);
CREATE INDEX sentence_pairs_by_score ON sentence_pairs (score DESC, id);
CREATE INDEX sentence_pairs_by_digest ON sentence_pairs (digest);
CREATE INDEX sentence_pairs_by_source_document ON sentence_pairs (source_document);
CREATE INDEX sentence_pairs_by_target_document ON sentence_pairs (target_document);
CREATE INDEX sentence_pairs_written ON sentence_pairs (id)
    WHERE by_hand OR source_wording IS NOT NULL OR target_wording IS NOT NULL;
-- These two hold all that a search needs to know of a pair.
CREATE INDEX sentence_pairs_by_source_sentence ON sentence_pairs
    (source_sentence, source_sentences, target_sentence, target_sentences, score, verdict, kept);
CREATE INDEX sentence_pairs_by_target_sentence ON sentence_pairs
    (target_sentence, target_sentences, source_sentence, source_sentences, score, verdict, kept);

CREATE TABLE document_pairs (
    id INTEGER PRIMARY KEY,
    score REAL NOT NULL,
    kept INTEGER NOT NULL,
    verdict INTEGER,
    added INTEGER NOT NULL,
    by_hand INTEGER NOT NULL,
    digest INTEGER NOT NULL,
    source_name TEXT NOT NULL,
    source_document INTEGER,
    target_name TEXT NOT NULL,
    target_document INTEGER,
    similarity REAL NOT NULL,
    matches INTEGER NOT NULL,
    names TEXT NOT NULL,
    groups TEXT,
    sentences TEXT NOT NULL
);
CREATE INDEX document_pairs_by_score ON document_pairs (score DESC, id);
CREATE INDEX document_pairs_by_digest ON document_pairs (digest);
CREATE INDEX document_pairs_by_source_document ON document_pairs (source_document);
CREATE INDEX document_pairs_by_target_document ON document_pairs (target_document);

CREATE TABLE terms (
    id INTEGER PRIMARY KEY,
    text TEXT NOT NULL,
    key TEXT NOT NULL,
    frequency INTEGER NOT NULL,
    verdict INTEGER,
    added INTEGER NOT NULL,
    by_hand INTEGER NOT NULL,
    entry TEXT NOT NULL
);
CREATE INDEX terms_by_key ON terms (key);
CREATE TABLE candidates (
    id INTEGER PRIMARY KEY,
    term INTEGER NOT NULL,
    rank INTEGER NOT NULL,
    text TEXT NOT NULL,
    key TEXT NOT NULL,
    score REAL NOT NULL,
    confidence REAL,
    standing TEXT NOT NULL,
    verdict INTEGER,
    source_wording TEXT,
    target_wording TEXT,
    by_hand INTEGER NOT NULL,
    candidate TEXT NOT NULL
);
CREATE INDEX candidates_by_term ON candidates (term, rank);
CREATE INDEX candidates_by_key ON candidates (key);

CREATE TABLE bitext_rows (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    position INTEGER NOT NULL,
    score REAL NOT NULL,
    doubtful INTEGER NOT NULL,
    edited INTEGER NOT NULL,
    source_name TEXT NOT NULL,
    target_name TEXT NOT NULL,
    source_sentences TEXT NOT NULL,
    target_sentences TEXT NOT NULL,
    source_text TEXT NOT NULL,
    target_text TEXT NOT NULL
);
CREATE INDEX bitext_rows_by_position ON bitext_rows (position);

-- The user's work. Rows are only ever added to these two.
CREATE TABLE actions (
    id INTEGER PRIMARY KEY,
    time INTEGER NOT NULL,
    origin TEXT NOT NULL,
    kind TEXT NOT NULL,
    undoes INTEGER,
    source_language TEXT NOT NULL,
    target_language TEXT NOT NULL,
    digest INTEGER
);
CREATE INDEX actions_by_undone ON actions (undoes) WHERE undoes IS NOT NULL;
CREATE TABLE history (
    id INTEGER PRIMARY KEY,
    action INTEGER NOT NULL,
    kind TEXT NOT NULL,
    source TEXT NOT NULL,
    target TEXT NOT NULL,
    accepted INTEGER,
    source_wording TEXT,
    target_wording TEXT,
    detail TEXT
);
CREATE INDEX history_by_action ON history (action);

-- The latest entry of the history on each pair, turned to the project's sides.
CREATE TABLE decisions (
    entry INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    digest INTEGER NOT NULL,
    source TEXT NOT NULL,
    target TEXT NOT NULL,
    accepted INTEGER NOT NULL,
    source_wording TEXT,
    target_wording TEXT,
    time INTEGER NOT NULL,
    origin TEXT NOT NULL,
    applies INTEGER NOT NULL,
    UNIQUE (kind, digest)
);
