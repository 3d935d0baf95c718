package server_test

import (
	"net/http"
	"testing"

	"hubbub/internal/client"
	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/daemon"
	"hubbub/internal/dev/testkit/sitetest"
	"hubbub/internal/ledger"
	"hubbub/internal/store"
)

func TestOnAClusterEventsSpreadOverTheShardsAndEveryFeatureWorks(t *testing.T) {
	t.Parallel()
	for name, release := range map[string]daemon.Release{"redis": {}, "valkey": daemon.Valkey9} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			fleet, err := release.StartFleet(daemon.Cluster, daemon.Security{})
			testkit.Require(t, err)
			t.Cleanup(fleet.Close)
			// Managed services give one address for a whole Cluster.
			site := sitetest.Start(t, store.Config{DataDir: t.TempDir(), RedisURL: fleet.Members[0].URL()})
			useEveryShard(t, site, fleet)
			for _, master := range fleet.Members[:3] {
				limitMemory(t, master.Client, "1")
				awaitReadiness(t, site, "redis_unavailable")
				site.Nobody.Get("/contests/1/candidates").Want(http.StatusOK)
				limitMemory(t, master.Client, "0")
				awaitReadiness(t, site, "ready")
			}
			// A master that drops a slot calls the Cluster down, while the others go on.
			readyMaster := testkit.Must(fleet.MasterOf(t.Context(), site.Store.Prefix+"ready"))
			faulty, slot := fleet.Members[0], 0
			if faulty == readyMaster {
				faulty, slot = fleet.Members[2], 16383
			}
			testkit.Check(t, faulty.Client.ClusterDelSlots(t.Context(), slot).Err())
			awaitReadiness(t, site, "redis_unavailable")
			testkit.Eventually(t, "the slot is given back", func() bool { return fleet.Settle(t.Context(), func(int) {}) == nil })
			awaitReadiness(t, site, "ready")
		})
	}
}

func useEveryShard(t *testing.T, site *sitetest.Site, fleet *daemon.Fleet) {
	shards := map[string]bool{}
	noteShard := func(kind string, id int64) {
		meta := site.Ledger.Keyspace(ledger.Numbered(kind, id)).Key("ledger:meta")
		master := testkit.Must(fleet.MasterOf(t.Context(), meta))
		testkit.Equal(t, "the state on its shard", master.Client.HGet(t.Context(), meta, "state").Val(), "ready")
		shards[kind+master.Addr()] = true
	}
	for id := int64(1); id <= 4; id++ {
		contest := openPoll(t, site, sitetest.Object{"captcha": "none"})
		contest.give(2, 1)
		testkit.Equal(t, "tallies", contest.counts(), []int64{2, 1, 0})
		noteShard("contest", id)

		rush := openRush(t, site, sitetest.Object{"entry": "guests", "captcha": "none"}, "京A888")
		board := site.Nobody.Watch(client.WebSocket, rush.topic, "")
		board.Next()
		rush.hold(site.Guest(), "京A888")
		rush.hear(board, "RushBoardEvent", `"held":[1]`)
		noteShard("rush", id)
	}
	testkit.Equal(t, "shards with contests plus shards with rushes", len(shards), 6)

	// Rate limits, captchas and viewer counts keep their keys outside any partition.
	reader, author := site.User("reader"), site.User("author")
	followUser(reader, author)
	publishPost(author, "Hello")
	testkit.Equal(t, "home", readTimeline(reader, "/timelines/home"), []string{"Hello"})
	logInAs(site, "reader", sitetest.Password)
	guarded := openPoll(t, site, sitetest.Object{"captcha": "image"})
	reader.Get(guarded.path + "/captcha").Want(http.StatusOK)
	testkit.Eventually(t, "the viewer is counted", func() bool {
		return sitetest.Decode[struct{ Topics map[string]int }](site.Admin.Get("/viewers")).Topics["rush:1"] == 1
	})
	site.AssertRebuildMatches()
}
