package store_test

import (
	"errors"
	"net/url"
	"testing"

	"github.com/redis/go-redis/v9"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/daemon"
	"hubbub/internal/store"
)

func TestEachTopologyIsReachedOverTLSWithAPassword(t *testing.T) {
	t.Parallel()
	testkit.EachTopology(t, func(t *testing.T, topology daemon.Topology) {
		ctx, dir := t.Context(), t.TempDir()
		fleet := testkit.Fleet(t, topology, daemon.Security{Password: "s3cret p@ss/&", Certificate: testkit.Must(daemon.NewCertificate(dir))})
		changed := func(change func(address *url.URL, query url.Values)) store.Config {
			address := testkit.Must(url.Parse(fleet.URL()))
			query := address.Query()
			change(address, query)
			address.RawQuery = query.Encode()
			return store.Config{DataDir: dir, RedisURL: address.String()}
		}

		stranger := testkit.Must(daemon.NewCertificate(t.TempDir()))
		refusesToOpen(t, changed(func(_ *url.URL, q url.Values) { q.Set("ca_file", stranger.File) }), "certificate")
		refusesToOpen(t, changed(func(u *url.URL, _ url.Values) { u.User = url.UserPassword("", "not s3cret") }), "WRONGPASS")

		s := testkit.Open(t, store.Config{DataDir: t.TempDir(), RedisURL: fleet.URL()}).Store
		testkit.Eventually(t, "it takes writes", func() bool { return s.CheckRedis(ctx) == nil })
		for _, key := range []string{"a", "b", "c"} { // in a Cluster, one on each shard
			testkit.Eventually(t, key+" is on its master", func() bool {
				master, err := fleet.MasterOf(ctx, key)
				return err == nil && s.Redis.Set(ctx, key, "kept", 0).Err() == nil && master.Client.Get(ctx, key).Val() == "kept"
			})
		}

		master := testkit.Must(fleet.MasterOf(ctx, "a"))
		testkit.Check(t, master.Client.Do(ctx, "CONFIG", "SET", "maxmemory", "64mb", "maxmemory-policy", "allkeys-lru").Err())
		refusesToOpen(t, store.Config{DataDir: dir, RedisURL: fleet.URL()}, "set maxmemory-policy to noeviction")
	})
}

func TestAClusterServesAgainWhileItsFailedMasterStaysDown(t *testing.T) {
	t.Parallel()
	ctx, fleet := t.Context(), testkit.Fleet(t, daemon.Cluster, daemon.Security{Certificate: testkit.Must(daemon.NewCertificate(t.TempDir()))})
	s := testkit.Open(t, store.Config{DataDir: t.TempDir(), RedisURL: fleet.URL()}).Store
	master := testkit.Must(fleet.MasterOf(ctx, "a"))
	var replica *daemon.Member
	testkit.Eventually(t, "its replica is connected", func() bool {
		replica, _ = fleet.ReplicaOf(ctx, master)
		return replica != nil
	})

	master.Kill()
	testkit.Eventually(t, "the client knows of the failure", func() bool {
		err := s.Redis.Set(ctx, "a", 1, 0).Err()
		if !store.Unavailable(err) {
			t.Fatalf("a write to the dead shard gave %v, want an outage", err)
		}
		return errors.Is(err, redis.ErrClusterTopologyUnhealthy)
	})
	if s.CheckRedis(ctx) == nil {
		t.Fatal("it is ready while a shard has no master")
	}

	testkit.Check(t, replica.Client.ConfigSet(ctx, "cluster-replica-no-failover", "no").Err())
	testkit.Eventually(t, "it is ready", func() bool { return s.CheckRedis(ctx) == nil })
}

func TestUnusableCertificatesNameTheRemedy(t *testing.T) {
	t.Parallel()
	certificate := testkit.Must(daemon.NewCertificate(t.TempDir()))
	nobody := "://:s3cret@" + daemon.Loopback(testkit.Must(daemon.FreePort()))
	for address, remedy := range map[string]string{
		"redis" + nobody + "?ca_file=" + url.QueryEscape(certificate.File):     "begin it with rediss://",
		"rediss" + nobody + "?ca_file=" + url.QueryEscape(certificate.KeyFile): "name a PEM file of certificates",
		"rediss" + nobody + "?ca_file=missing.pem":                             "missing.pem",
		"rediss" + nobody + "?cert_file=" + url.QueryEscape(certificate.File):  "name a PEM certificate and its key",
	} {
		refusesToOpen(t, store.Config{DataDir: t.TempDir(), RedisURL: address}, remedy)
	}
}
