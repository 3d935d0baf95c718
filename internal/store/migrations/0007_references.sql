-- +goose Up
DROP TABLE IF EXISTS payment_references; -- pg_restore of an older dump leaves newer tables standing

-- Every payment reference of the site. A row is a reservation until its deposit is committed.
CREATE TABLE payment_references (
    identity    TEXT NOT NULL,
    nth         BIGINT NOT NULL, -- 1, but for the duplicates that schema 5 let in
    reference   TEXT NOT NULL,   -- the spelling under which its rush knows it
    rush        BIGINT NOT NULL,
    hold        BIGINT NOT NULL, -- zero in a reservation
    requests    BIGINT NOT NULL DEFAULT 0, -- how many share the reservation
    reserved_at BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (identity, nth)
);

-- A release time that a sheet gave without an offset, as milliseconds on a clock in UTC. Otherwise zero.
ALTER TABLE rush_plates ADD COLUMN release_clock BIGINT NOT NULL DEFAULT 0;

-- Ids such as 1-12 and 11-2 are two people, so an id without its separators is no longer a key.
CREATE TABLE rush_roster_by_person (
    rush    BIGINT NOT NULL,
    person  TEXT NOT NULL,
    bare_id TEXT NOT NULL,
    name    TEXT NOT NULL,
    code    TEXT NOT NULL,
    line    BIGINT NOT NULL,
    PRIMARY KEY (rush, person),
    UNIQUE (rush, line)
);
INSERT INTO rush_roster_by_person (rush, person, bare_id, name, code, line)
    SELECT rush, person, identity, name, code, line FROM rush_roster;
DROP TABLE rush_roster;
ALTER TABLE rush_roster_by_person RENAME TO rush_roster;
CREATE INDEX rush_roster_by_bare_id ON rush_roster (rush, bare_id);
