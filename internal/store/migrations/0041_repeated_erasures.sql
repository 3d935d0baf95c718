-- +goose Up
-- When "hubbub copy" brought the site here from SQLite, or 0.
ALTER TABLE site ADD COLUMN copied_at BIGINT NOT NULL DEFAULT 0;

-- pg_restore of an older dump leaves newer tables standing.
DROP TABLE IF EXISTS erasures_to_repeat;

-- The audit lines of erasures in events that a restore has undone, until a server has made them again.
CREATE TABLE erasures_to_repeat (
    part TEXT NOT NULL,
    kind TEXT NOT NULL,
    at   BIGINT NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (part, kind, at, data)
);
