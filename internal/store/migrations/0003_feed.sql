-- +goose Up
INSERT INTO partitions (name) VALUES ('feed');

-- A deleted post keeps its row, so that its id is never given again, but not its text.
CREATE TABLE posts (
    id         BIGINT PRIMARY KEY,
    user_id    BIGINT NOT NULL,
    username   TEXT NOT NULL,
    content    TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    seq        BIGINT NOT NULL, -- its entry, which is blanked with it
    deleted    BOOLEAN NOT NULL DEFAULT FALSE,
    CHECK (deleted = (content = ''))
);
CREATE INDEX posts_by_author ON posts (user_id, id) WHERE NOT deleted;
CREATE INDEX posts_deleted ON posts (id) WHERE deleted;

CREATE TABLE follows (
    follower BIGINT NOT NULL,
    followee BIGINT NOT NULL,
    seq      BIGINT NOT NULL, -- its entry, which orders the lists of people
    PRIMARY KEY (follower, followee),
    CHECK (follower <> followee)
);
CREATE INDEX follows_by_followee ON follows (followee, seq, follower);

-- Kept beside the rows, so that a profile costs the same however popular it is.
CREATE TABLE profile_counts (
    user_id   BIGINT PRIMARY KEY,
    posts     BIGINT NOT NULL,
    followers BIGINT NOT NULL,
    following BIGINT NOT NULL
);

-- A post's reports go with it, since a note may quote its text.
CREATE TABLE reports (
    post_id    BIGINT NOT NULL REFERENCES posts (id),
    user_id    BIGINT NOT NULL,
    username   TEXT NOT NULL,
    reason     TEXT NOT NULL,
    note       TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    seq        BIGINT NOT NULL,
    dismissed  BOOLEAN NOT NULL DEFAULT FALSE,
    PRIMARY KEY (post_id, user_id)
);
CREATE INDEX reports_open ON reports (post_id, seq) WHERE NOT dismissed;
