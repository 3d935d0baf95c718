package bench

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"hubbub/internal/client"
)

// A Step is one request of a real browser's first visit.
type Step struct {
	// Method is WebSocket for the live connection, which then has Topics.
	Method, Path, Body string
	Topics             []string
}

// Arrivals is a crowd of phones that come at an even pace. Each repeats a visit from an address of its own,
// which only a site on Linux's loopback allows, and watches until the last one has its answer.
type Arrivals struct {
	Phones int
	Over   time.Duration
	Visit  []Step
	// Choose gives a phone's vote or claim, in place of the visit's.
	Choose func(phone int) (body string)
	// Done, if set, is called after the last answer, before anyone leaves.
	Done func()
}

// Arrived is how a crowd fared.
type Arrived struct {
	// Latency is from a phone's place in the schedule to the answer to its vote or claim.
	Latency Latency
	// Won counts the 201s. The other phones were told that their plate was taken, or failed.
	Won, Failed int
	// Failure is the first one.
	Failure error
}

// Run waits for every phone.
func (a Arrivals) Run(ctx context.Context, site Site) (result Arrived) {
	var latencies histogram
	var done, won, failed atomic.Int64
	var visiting sync.WaitGroup
	crowd := &audience{members: make([]client.Subscriber, a.Phones)}
	defer crowd.leave()
	defer site.Progress.during("arriving", a.Phones, done.Load)()
	start := time.Now()
	for i := 0; i < a.Phones && ctx.Err() == nil; i++ {
		due := start.Add(a.Over * time.Duration(i) / time.Duration(a.Phones))
		time.Sleep(time.Until(due))
		visiting.Go(func() {
			defer done.Add(1)
			err := a.visit(ctx, site, crowd, i, func(isWon bool) {
				latencies.add(time.Since(due))
				if isWon {
					won.Add(1)
				}
			})
			if err != nil && failed.Add(1) == 1 {
				result.Failure = err
			}
		})
	}
	visiting.Wait()
	notify(a.Done)
	result.Latency, result.Won, result.Failed = latencies.latency(), int(won.Load()), int(failed.Load())
	return result
}

func (a Arrivals) visit(ctx context.Context, site Site, crowd *audience, phone int, answered func(won bool)) error {
	w := &wire{site: site.Admin.URL, keyed: true, browser: true, from: net.IPv4(127, 1+byte(phone>>16), byte(phone>>8), byte(phone))}
	defer w.close()
	for _, step := range a.Visit {
		if step.Method == "WebSocket" {
			if err := watch(ctx, w, step.Topics, crowd, phone); err != nil {
				return err
			}
			continue
		}
		request, isChoice := Request{Method: step.Method, Path: step.Path}, step.Body != ""
		if isChoice {
			request.Body = a.Choose(phone)
		}
		answer, err := w.send(request)
		isTaken := isChoice && bytes.Contains(answer.Body, []byte(`"plate_taken"`))
		if err == nil && answer.Status >= http.StatusBadRequest && !isTaken {
			err = describe(answer)
		}
		if err != nil {
			return fmt.Errorf("%s %s: %w", step.Method, step.Path, err)
		}
		if isChoice {
			answered(!isTaken)
		}
	}
	return nil
}

// watch connects a phone, and waits for a snapshot of each topic.
func watch(ctx context.Context, w *wire, topics []string, crowd *audience, phone int) error {
	messages := make([]string, len(topics))
	for i, topic := range topics {
		messages[i] = `{"op":"subscribe","topic":"` + topic + `"}`
	}
	ctx, cancel := context.WithTimeout(context.WithValue(ctx, sourceKey{}, w.from), requestPatience)
	defer cancel()
	socket, err := Dial(ctx, w.site+"/api/v1/ws", http.Header{"Cookie": {strings.Join(w.cookies, "; ")}, "Origin": {w.site}}, messages...)
	if err != nil {
		return err
	}
	crowd.members[phone] = socket
	defer context.AfterFunc(ctx, socket.Close)()
	for snapshots := 0; snapshots < len(topics); {
		err := socket.Read(func(frame []byte) {
			if bytes.Contains(frame[:min(len(frame), 200)], []byte(`"snapshot"`)) {
				snapshots++
			}
		})
		if err != nil {
			return fmt.Errorf("wait for the snapshots of %v: %w", topics, err)
		}
	}
	crowd.reading.Go(func() {
		for socket.Read(func([]byte) {}) == nil {
		}
	})
	return nil
}

// WarmPages has the site bundle its client, which it does once, for its first page.
func (s Site) WarmPages() error {
	w := &wire{site: s.Admin.URL}
	defer w.close()
	_, err := w.send(Request{Method: http.MethodGet, Path: "/"})
	return err
}
