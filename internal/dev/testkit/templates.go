package testkit

import (
	"context"
	"errors"
	"net/url"
	"os"
	"strings"
	"sync"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"hubbub/internal/store"
)

// Migrating costs more than most tests do, so a test binary migrates one database of each kind, and copies it.

var sqliteTemplate = sync.OnceValues(func() ([]byte, error) {
	dir, err := os.MkdirTemp("", "hubbub-template-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	if err := makeTemplate(store.Config{DataDir: dir}); err != nil {
		return nil, err
	}
	return os.ReadFile(store.SQLitePath(dir))
})

var postgresTemplate = sync.OnceValues(func() (string, error) {
	server, err := sharedPostgres()
	if err != nil {
		return "", err
	}
	address, err := server.NewDatabase(context.Background())
	if err != nil {
		return "", err
	}
	return address, makeTemplate(store.Config{DatabaseURL: address})
})

// makeTemplate leaves the schema without a site's identity, so that each copy gets its own.
func makeTemplate(config store.Config) error {
	ctx := context.Background()
	s, err := store.Open(ctx, config)
	if err != nil {
		return err
	}
	err = s.DB.Write(ctx, func(tx *store.Tx) error { return tx.ExecOne(ctx, `DELETE FROM site`) })
	return errors.Join(err, s.Close())
}

// copyDatabase returns the URL of a new copy of a PostgreSQL database.
func copyDatabase(ctx context.Context, original string) (string, error) {
	address, err := url.Parse(original)
	if err != nil {
		return "", err
	}
	template, name := address.Path[1:], "copy"+strings.ReplaceAll(uuid.NewString(), "-", "")
	address.Path = "/postgres"
	conn, err := pgx.Connect(ctx, address.String())
	if err != nil {
		return "", err
	}
	_, err = conn.Exec(ctx, "CREATE DATABASE "+name+" TEMPLATE "+template)
	address.Path = "/" + name
	return address.String(), errors.Join(err, conn.Close(ctx))
}
