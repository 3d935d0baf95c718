package store_test

import (
	"testing"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/daemon"
	"hubbub/internal/store"
)

func TestARedisThatIsTooOldIsRefusedWithTheRemedy(t *testing.T) {
	t.Parallel()
	old, err := daemon.Redis6.Start()
	testkit.Require(t, err)
	t.Cleanup(old.Close)
	config := testkit.BuiltIn(t)
	config.RedisURL = old.URL()
	refusesToOpen(t, config, "too old: upgrade it to Redis 7 or later")
}

func TestAValkeySentinelIsNotTakenForTheServer(t *testing.T) {
	t.Parallel()
	sentinel, err := daemon.Valkey9.Start("sentinel announce-ip 127.0.0.1")
	testkit.Require(t, err)
	t.Cleanup(sentinel.Close)
	refusesToOpen(t, store.Config{DataDir: testkit.BuiltIn(t).DataDir, RedisURL: sentinel.URL()}, "add ?master_name=")
}
