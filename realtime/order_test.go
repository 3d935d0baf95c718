package realtime_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"hubbub/realtime"
)

// An unreliableBus loses, repeats, merges and reorders announcements.
type unreliableBus struct {
	site   *site
	random *rand.Rand
	held   []realtime.Batch
}

func (b *unreliableBus) announce(batch realtime.Batch) {
	switch b.random.IntN(12) {
	case 0:
	case 1:
		b.site.publish(feed, batch)
		b.held = append(b.held, batch)
	case 2:
		b.held = append(b.held, batch)
	case 3:
		b.site.publish(feed, b.site.log.between(feed, max(0, batch.From.Seq-3), batch.To.Seq))
	case 4:
		for _, late := range append([]realtime.Batch{batch}, b.held...) {
			b.site.publish(feed, late)
		}
		b.held = nil
	default:
		b.site.publish(feed, batch)
	}
}

// roam follows a topic until the note numbered last, now and then reconnecting to any node over
// either transport. It returns the notes that it saw.
func roam(t *testing.T, nodes []*site, topic string, last int64, random *rand.Rand) []int64 {
	t.Helper()
	var seen []int64
	var cursor string
	for !slices.Contains(seen, last) {
		dial := []dialer{dialSocket, dialStream}[random.IntN(2)]
		c := dial(nodes[random.IntN(len(nodes))], cursor, topic)
		for frames := 1 + random.IntN(4); frames > 0 && !slices.Contains(seen, last); frames-- {
			f, err := c.receive()
			if err != nil || (f.Snapshot != nil) != (cursor == "") {
				t.Errorf("%s got %.200s, %v; want a snapshot first and only events after it", topic, f.text, err)
				return seen
			}
			seen = slices.Concat(seen, numbers(f.Snapshot), numbers(f.Events))
			cursor = f.Cursor
		}
		c.close()
	}
	return seen
}

func TestEveryEventArrivesOnceAndInOrderWhateverPubSubDoes(t *testing.T) {
	const seed, entries = 1, 600
	eachRedis(t, func(t *testing.T, address string) {
		options := realtime.Options{PollEvery: 100 * time.Millisecond, Heartbeat: never}
		s := newSiteOn(t, redisAt(t, address), options)
		nodes := []*site{s, startNode(t, s.log, s.bus, options)}
		random := rand.New(rand.NewPCG(seed, 0))
		routes := make([]string, entries)
		for i := range routes {
			routes[i] = string(rune('a' + random.IntN(3)))
		}

		var readers sync.WaitGroup
		for i, topic := range slices.Repeat([]string{"a", "b+c", "my:a", "my:a+c"}, 4) {
			want := slices.DeleteFunc(span(1, entries), func(n int64) bool {
				return !strings.Contains(topic, routes[n-1])
			})
			readers.Go(func() {
				got := roam(t, nodes, topic, want[len(want)-1], rand.New(rand.NewPCG(seed, uint64(i+1))))
				if !slices.Equal(got, want) {
					t.Errorf("%s saw %v, want %v", topic, got, want)
				}
			})
		}

		bus := &unreliableBus{site: s, random: random}
		pace := time.NewTicker(5 * time.Millisecond)
		defer pace.Stop()
		for rest := routes; len(rest) > 0; <-pace.C {
			n := min(len(rest), 1+random.IntN(3))
			bus.announce(s.commit(rest[:n]...))
			rest = rest[n:]
		}
		readers.Wait()
	})
}
