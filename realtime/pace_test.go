package realtime

import (
	"net"
	"runtime"
	"testing"
	"time"
)

func TestTheRestAfterAFanOut(t *testing.T) {
	t.Parallel()
	const ms = time.Millisecond
	for name, c := range map[string]struct {
		fanOut            time.Duration
		heldUp, summaries bool
		want              time.Duration
	}{
		"a short one waits for the next frame's turn": {fanOut: 10 * ms, want: 40 * ms},
		"a long one delays no message":                {fanOut: 150 * ms, want: 0},
		"work that was held up gets as long":          {fanOut: 150 * ms, heldUp: true, want: 150 * ms},
		"a few viewers of counts":                     {fanOut: ms, summaries: true, want: 50 * ms},
		"many viewers of counts":                      {fanOut: 150 * ms, summaries: true, want: 500 * ms},
		"too many viewers of counts":                  {fanOut: time.Second, summaries: true, want: time.Second},
	} {
		if got := restAfter(c.fanOut, c.heldUp, c.summaries); got != c.want {
			t.Errorf("%s: %v, want %v", name, got, c.want)
		}
	}
}

func TestAFanOutHoldsUpASingleCoreOrAQueue(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	p := newPartition(NewHub(Bus{}, nil, Options{}), "feed")
	if !p.holdsUpWork() {
		t.Error("it takes the only core, and holds up nothing")
	}
	runtime.GOMAXPROCS(2)
	for range maxReadsAtOnce {
		p.privateReads.add(func() {})
	}
	if p.startReads(); p.holdsUpWork() {
		t.Error("it holds up reads that have all begun")
	}
	p.privateReads.add(func() {})
	if p.startReads(); !p.holdsUpWork() {
		t.Error("it does not hold up a read that waits")
	}
}

func TestAFanOutThroughBacklogsHoldsUpWork(t *testing.T) {
	t.Parallel()
	hub := NewHub(Bus{}, nil, Options{})
	withoutDescriptor, _ := net.Pipe()
	new(frameWriter).open(hub, withoutDescriptor)
	if !newPartition(hub, "feed").holdsUpWork() {
		t.Error("its goroutines take every core, and hold up nothing")
	}
}
