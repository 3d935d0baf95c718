package store_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/daemon"
	"hubbub/internal/store"
)

func TestMain(m *testing.M) { testkit.Main(m) }

func exec(t *testing.T, s *store.Store, statement string) {
	t.Helper()
	testkit.Check(t, s.DB.Write(t.Context(), func(tx *store.Tx) error {
		_, err := tx.Exec(t.Context(), statement)
		return err
	}))
}

func TestOneDialectServesBothDatabases(t *testing.T) {
	t.Parallel()
	testkit.EachStore(t, func(t *testing.T, node *testkit.Node) {
		ctx, db := t.Context(), node.Store.DB
		exec(t, node.Store, `CREATE TABLE things (id BIGINT PRIMARY KEY, name TEXT, kept BOOLEAN, photo BYTEA, size BIGINT)`)
		testkit.Check(t, db.Write(ctx, func(tx *store.Tx) error {
			rows := store.Rows{Table: "things", Columns: []string{"id", "name", "kept", "photo", "size"}}
			rows.Add(int64(1), `it's "b" $1 \`, true, []byte{0, 255}, nil)
			rows.Add(int64(2), nil, false, []byte{1}, nil)
			rows.Add(int64(3), "Z汉", true, []byte("007"), nil)
			more := store.Rows{Table: "things", Columns: []string{"id", "size"}, OnConflict: "ON CONFLICT (id) DO UPDATE SET size = greatest(excluded.size, 5)"}
			more.Add(2, 4)
			return errors.Join(tx.Insert(ctx, &rows), tx.Insert(ctx, &more))
		}))

		names := testkit.Must(store.All(ctx, db, store.Value[string],
			`SELECT name FROM things WHERE kept AND id = ANY($1) ORDER BY name COLLATE "C"`, []int64{1, 2, 3}))
		testkit.Equal(t, "names", names, []string{"Z汉", `it's "b" $1 \`})
		photos := testkit.Must(store.All(ctx, db, store.Value[[]byte],
			`SELECT photo FROM things WHERE name = ANY($2) AND strpos(name, $1) > 0`, "汉", names))
		testkit.Equal(t, "photos", photos, [][]byte{[]byte("007")})
		testkit.Equal(t, "size", testkit.Must(store.Value[int](db.Row(ctx, `SELECT size FROM things WHERE name IS NULL`))), 5)
	})
}

func TestASnapshotSeesOneMoment(t *testing.T) {
	t.Parallel()
	testkit.EachStore(t, func(t *testing.T, node *testkit.Node) {
		exec(t, node.Store, `CREATE TABLE things (id BIGINT)`)
		ctx, queries := store.CountQueries(t.Context())
		testkit.Check(t, node.Store.DB.Snapshot(ctx, func(tx *store.Tx) error {
			for range 2 {
				testkit.Equal(t, "rows", testkit.Must(store.Value[int](tx.Row(ctx, `SELECT count(*) FROM things`))), 0)
				exec(t, node.Store, `INSERT INTO things VALUES (1)`)
			}
			return nil
		}))
		testkit.Equal(t, "queries counted", queries.Load(), 2)
	})
}

func TestASiteKeepsItsIdentityAndNoOtherSharesIt(t *testing.T) {
	t.Parallel()
	testkit.EachConfig(t, func(t *testing.T, config store.Config) {
		first := testkit.Must(store.Open(t.Context(), config))
		testkit.Check(t, first.Close())
		again, other := testkit.Open(t, config).Store, testkit.Open(t, testkit.BuiltIn(t)).Store
		testkit.Equal(t, "the identity", again.Prefix+string(again.Secret("a")), first.Prefix+string(first.Secret("a")))
		if other.Prefix == first.Prefix || string(other.Secret("a")) == string(first.Secret("a")) || string(first.Secret("b")) == string(first.Secret("a")) {
			t.Fatal("two sites or two purposes share an identity")
		}
	})
}

func TestNodesMayStartTogetherOnAnEmptyDatabase(t *testing.T) {
	t.Parallel()
	config := store.Config{RedisURL: testkit.Redis(t).URL(), DatabaseURL: testkit.Database(t)}
	prefixes := testkit.AtOnce(3, func(int) string {
		s := testkit.Must(store.Open(t.Context(), config))
		defer func() { _ = s.Close() }()
		return s.Prefix
	})
	testkit.Equal(t, "prefixes", prefixes, []string{prefixes[0], prefixes[0], prefixes[0]})
}

func refusesToOpen(t *testing.T, config store.Config, remedy string) {
	t.Helper()
	s, err := store.Open(t.Context(), config)
	if err == nil {
		_ = s.Close()
		t.Fatalf("it opened, want a refusal that says %q", remedy)
	}
	if message := err.Error(); !strings.Contains(message, remedy) || strings.Contains(message, "\n") || strings.Contains(message, "s3cret") {
		t.Fatalf("the error is %q, want one line that says %q and no password", message, remedy)
	}
}

func TestAFailedStartNamesTheRemedy(t *testing.T) {
	t.Parallel()
	nobody := daemon.Loopback(testkit.Must(daemon.FreePort()))
	refusesToOpen(t, store.Config{DataDir: t.TempDir(), RedisURL: "redis://:s3cret@" + nobody}, "correct --redis-url")
	refusesToOpen(t, store.Config{DataDir: t.TempDir(), RedisURL: "http://:s3cret@" + nobody}, "must look like redis://")
	refusesToOpen(t, store.Config{DatabaseURL: "postgres://me:s3cret@" + nobody + "/db"}, "correct --database-url")
	refusesToOpen(t, store.Config{DatabaseURL: "mysql://me:s3cret@" + nobody + "/db"}, "must look like postgres://")
	refusesToOpen(t, store.Config{DataDir: t.TempDir(), BesideServer: true}, "there is no site")

	junk := t.TempDir()
	testkit.Check(t, os.WriteFile(store.SQLitePath(junk), []byte(strings.Repeat("not a database", 100)), 0o600))
	refusesToOpen(t, store.Config{DataDir: junk}, "check that this is a Hubbub database")
	refusesToOpen(t, store.Config{DataDir: filepath.Join(store.SQLitePath(junk), "below")}, "name a writable one")

	inUse := store.Config{DataDir: filepath.Join(t.TempDir(), "odd ?#% name")}
	testkit.Open(t, inUse)
	refusesToOpen(t, inUse, "another Hubbub server")
}

func TestNodesThatShareADatabaseMustShareARedis(t *testing.T) {
	t.Parallel()
	config := store.Config{DatabaseURL: testkit.Database(t)}
	testkit.Check(t, testkit.Must(store.Open(t.Context(), config)).Close())
	testkit.Open(t, config)
	refusesToOpen(t, config, "give every node the same --redis-url")
}

func TestADatabaseFromALaterReleaseIsRefused(t *testing.T) {
	t.Parallel()
	testkit.EachConfig(t, func(t *testing.T, config store.Config) {
		s := testkit.Must(store.Open(t.Context(), config))
		exec(t, s, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, TRUE)`)
		testkit.Check(t, s.Close())
		refusesToOpen(t, config, "upgrade Hubbub")
	})
}

func TestARedisThatMayEvictIsRefusedEvenWithoutCONFIG(t *testing.T) {
	t.Parallel()
	const noConfig = `rename-command CONFIG ""`
	evicting := testkit.Redis(t, noConfig, "maxmemory 64mb", "maxmemory-policy volatile-lru")
	refusesToOpen(t, store.Config{DataDir: t.TempDir(), RedisURL: evicting.URL()}, "set maxmemory-policy to noeviction")
	testkit.Open(t, store.Config{DataDir: t.TempDir(), RedisURL: testkit.Redis(t, noConfig, "maxmemory 64mb").URL()})
}

func TestNothingIsStoredAfterAStatementThatFilledTheDisk(t *testing.T) {
	t.Parallel()
	s, ctx := testkit.Must(store.Open(t.Context(), store.Config{DataDir: t.TempDir()})), t.Context()
	defer s.Close()
	exec(t, s, `CREATE TABLE things (photo BYTEA)`)
	exec(t, s, `PRAGMA max_page_count = 1`) // no more pages than it has

	large := make([]byte, 8<<20)
	for name, fill := range map[string]func(*store.Tx) error{
		"a statement": func(tx *store.Tx) error { return tx.ExecOne(ctx, `INSERT INTO things VALUES ($1)`, large) },
		"a bulk insert": func(tx *store.Tx) error {
			rows := store.Rows{Table: "things", Columns: []string{"photo"}}
			rows.Add(large)
			return tx.Insert(ctx, &rows)
		},
	} {
		err := s.DB.Write(ctx, func(tx *store.Tx) error {
			return errors.Join(fill(tx), tx.ExecOne(ctx, `INSERT INTO things VALUES (NULL)`))
		})
		testkit.Equal(t, name+" failed for the disk's sake", store.Unavailable(err), true)
		testkit.Equal(t, "rows after "+name, testkit.Must(store.Value[int](s.DB.Row(ctx, `SELECT count(*) FROM things`))), 0)
	}
}
