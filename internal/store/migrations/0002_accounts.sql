-- +goose Up
INSERT INTO partitions (name) VALUES ('accounts');

CREATE TABLE users (
    id            BIGINT PRIMARY KEY,
    username      TEXT NOT NULL,
    folded        TEXT NOT NULL UNIQUE, -- the username after case and width folding
    role          TEXT NOT NULL,
    suspended     BOOLEAN NOT NULL,
    password_hash TEXT NOT NULL,
    auth_secret   TEXT NOT NULL,        -- changing it ends every session
    created_at    BIGINT NOT NULL
);

-- A session is a signed token, so only those that were ended early are stored.
CREATE TABLE revoked_sessions (
    user_id    BIGINT NOT NULL REFERENCES users (id),
    session    TEXT NOT NULL,
    expires_at BIGINT NOT NULL,
    PRIMARY KEY (user_id, session)
);

CREATE TABLE api_tokens (
    id         BIGINT PRIMARY KEY,
    name       TEXT NOT NULL,
    role       TEXT NOT NULL,
    hash       TEXT NOT NULL,
    revoked    BOOLEAN NOT NULL,
    created_at BIGINT NOT NULL
);

CREATE TABLE account_settings (
    only_row    BIGINT PRIMARY KEY CHECK (only_row = 1),
    signup_open BOOLEAN NOT NULL
);
INSERT INTO account_settings VALUES (1, TRUE);
