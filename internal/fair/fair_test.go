package fair_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"testing"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/fair"
)

// A desk feeds a queue with jobs that run until the test ends them.
type desk struct {
	*fair.Queue
	t                *testing.T
	started, refused chan string
	end              chan struct{}
}

func newDesk(t *testing.T, running, waiting int) desk {
	d := desk{fair.NewQueue(running, waiting), t, make(chan string, 100), make(chan string, 100), make(chan struct{})}
	t.Cleanup(func() { close(d.end) })
	return d
}

// send starts a job, whose client is its name's first letter.
func (d desk) send(ctx context.Context, name string) {
	go func() {
		if !d.Run(fair.WithClient(ctx, name[:1]), func() { d.started <- name; <-d.end }) {
			d.refused <- name
		}
	}()
}

func (d desk) start(names ...string) {
	for _, name := range names {
		d.send(d.t.Context(), name)
		testkit.Equal(d.t, "the job that starts at once", <-d.started, name)
	}
}

func (d desk) queue(names ...string) {
	for _, name := range names {
		before := d.Waiting()
		d.send(d.t.Context(), name)
		testkit.Eventually(d.t, name+" waits", func() bool { return d.Waiting() > before })
	}
}

// next ends some jobs, one by one, and names those that start in their places.
func (d desk) next(count int) (names []string) {
	for range count {
		d.end <- struct{}{}
		names = append(names, <-d.started)
	}
	return names
}

func TestAClientAloneHasEveryWorkerAndANewcomerTheNextThatIsFree(t *testing.T) {
	d := newDesk(t, 3, 10)
	d.start("a1", "a2", "a3")
	d.queue("a4", "a5", "a6", "b1")
	testkit.Equal(t, "the order", d.next(4), []string{"b1", "a4", "a5", "a6"})
}

func TestClientsTakeTurns(t *testing.T) {
	d := newDesk(t, 1, 10)
	d.start("a1")
	d.queue("a2", "a3", "a4", "b1", "b2", "c1")
	testkit.Equal(t, "the order", d.next(6), []string{"b1", "c1", "a2", "b2", "a3", "a4"})
}

func TestAFullQueueShedsTheLongestLinesNewestJob(t *testing.T) {
	d := newDesk(t, 1, 3)
	d.start("a1")
	d.queue("a2", "a3", "a4")
	d.send(t.Context(), "a5")
	testkit.Equal(t, "refused", <-d.refused, "a5")

	impatient, giveUp := context.WithCancel(t.Context())
	d.send(impatient, "b1")
	testkit.Equal(t, "shed for the newcomer", <-d.refused, "a4")
	giveUp()
	testkit.Equal(t, "gave up", <-d.refused, "b1")
	testkit.Equal(t, "the order", d.next(2), []string{"a2", "a3"})
}

func TestTheRuntimeHasAProcessorToSpareWhileEveryCoreComputes(t *testing.T) {
	queue, end := fair.NewQueue(fair.Cores, fair.Cores), make(chan struct{})
	// The jobs look for themselves, since a poll could come after the spare one's short life.
	seen, most := make(chan int, fair.Cores), 0
	for range fair.Cores {
		go queue.Run(t.Context(), func() { seen <- runtime.GOMAXPROCS(0); <-end })
	}
	for range fair.Cores {
		most = max(most, <-seen)
	}
	testkit.Equal(t, "processors", most, fair.Cores+1)
	close(end)
	testkit.Eventually(t, "it has gone", func() bool { return runtime.GOMAXPROCS(0) == fair.Cores })
}

func TestDisplacingEvictsTheLargestHoldersOldestShare(t *testing.T) {
	budget, evicted := fair.NewBudget(4), []string{}
	for _, name := range []string{"b1", "a1", "a2", "a3", "a4", "c1"} {
		budget.Displace(name[:1], 1, func() { evicted = append(evicted, name) })
	}
	testkit.Equal(t, "evicted", evicted, []string{"a1", "a2"})
}

func TestABudgetIsNeverExceededAndOnlyTheLargestHolderIsEvicted(t *testing.T) {
	const size = 40
	budget, random, held := fair.NewBudget(size), rand.New(rand.NewPCG(1, 2)), map[string]int64{}
	var releases []func()
	for range 5000 {
		client, amount, live := fmt.Sprint(random.IntN(1+random.IntN(8))), 1+random.Int64N(4), true
		take := budget.Take
		if random.IntN(2) == 0 {
			take = budget.Displace
		}
		share := take(client, amount, func() {
			for other := range held {
				testkit.Equal(t, "another holds more than the evicted", held[other] > held[client], false)
			}
			testkit.Equal(t, "the evicted share was held", live, true)
			held[client], live = held[client]-amount, false
		})
		if share != nil {
			held[client] += amount
			releases = append(releases, func() {
				if share.Release(); live {
					held[client], live = held[client]-amount, false
				}
			})
		}
		releases[len(releases)-1-random.IntN(min(len(releases), 30))]()
		total := int64(0)
		for _, amount := range held {
			total += amount
		}
		testkit.Equal(t, "what is free", budget.Free(), max(size-total, 0))
		testkit.Equal(t, "it fits", total <= size, true)
	}
}
