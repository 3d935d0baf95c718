// Package testkit gives tests real stores, on free loopback ports, and ways to break them.
// A package that uses PostgreSQL must hand its TestMain to Main.
package testkit

import (
	"errors"
	"os"
	"sync"
	"testing"

	"hubbub/internal/dev/testkit/daemon"
	"hubbub/internal/store"
)

// One cluster serves a whole test binary, with a database for each test.
var shared struct {
	once     sync.Once
	postgres *daemon.Postgres
	err      error
}

func sharedPostgres() (*daemon.Postgres, error) {
	shared.once.Do(func() { shared.postgres, shared.err = daemon.StartPostgres("fsync=off") })
	return shared.postgres, shared.err
}

// Main runs a package's tests, then stops the PostgreSQL that they shared.
func Main(m *testing.M) {
	m.Run()
	if shared.postgres != nil {
		shared.postgres.Close()
	}
}

// Require ends a test whose server did not start. A program that is not installed only skips it,
// unless HUBBUB_TEST_REQUIRE_ALL is set.
func Require(t testing.TB, err error) {
	t.Helper()
	if errors.Is(err, daemon.ErrNotInstalled) && os.Getenv("HUBBUB_TEST_REQUIRE_ALL") == "" {
		t.Skip(err)
	}
	Check(t, err)
}

// Redis starts a real Redis for one test, with extra lines of configuration.
func Redis(t testing.TB, settings ...string) *daemon.Redis {
	t.Helper()
	server, err := daemon.StartRedis(settings...)
	Require(t, err)
	t.Cleanup(server.Close)
	return server
}

// Database returns the URL of an empty PostgreSQL database.
func Database(t testing.TB) string {
	t.Helper()
	server, err := sharedPostgres()
	Require(t, err)
	url, err := server.NewDatabase(t.Context())
	Check(t, err)
	return url
}

// BuiltIn configures the in-process Redis with SQLite. The schema is in place.
func BuiltIn(t testing.TB) store.Config {
	t.Helper()
	template, err := sqliteTemplate()
	Check(t, err)
	dir := t.TempDir()
	Check(t, os.WriteFile(store.SQLitePath(dir), template, 0o600))
	return store.Config{DataDir: dir}
}

// Real configures a real Redis with PostgreSQL. The schema is in place.
func Real(t testing.TB) store.Config {
	t.Helper()
	template, err := postgresTemplate()
	Require(t, err)
	url, err := copyDatabase(t.Context(), template)
	Check(t, err)
	return store.Config{RedisURL: Redis(t).URL(), DatabaseURL: url}
}

// EachConfig runs a test on both pairs of stores, side by side.
func EachConfig(t *testing.T, test func(t *testing.T, config store.Config)) {
	t.Helper()
	for name, configure := range map[string]func(testing.TB) store.Config{"built-in": BuiltIn, "real": Real} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, configure(t))
		})
	}
}
