// Package bench loads a site through its public API, counts every delivery, and checks the state
// that the load leaves. Each scenario is bounded in count and in time.
package bench

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"hubbub/internal/client"
)

// A Site is a Hubbub site under load.
type Site struct {
	// Admin has an operator's token. The crowd's requests go to the same URL.
	Admin client.Client
	// Progress, if set, is told a few times a second how far a step has come.
	Progress Progress
}

// Progress reports on one step of a scenario.
type Progress func(step string, done, total int64)

// during reports a count until the returned function is called.
func (p Progress) during(step string, total int, done func() int64) (stop func()) {
	if p == nil {
		return func() {}
	}
	stopping, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		for {
			p(step, done(), int64(total))
			select {
			case <-stopping:
				return
			case <-time.After(250 * time.Millisecond):
			}
		}
	}()
	return func() {
		close(stopping)
		<-stopped
	}
}

// each does count jobs on some workers, and stops at the first error.
func (p Progress) each(ctx context.Context, step string, count, workers int, job func(worker, i int) error) error {
	var next, done atomic.Int64
	defer p.during(step, count, done.Load)()
	group, ctx := errgroup.WithContext(ctx)
	for worker := range min(workers, count) {
		group.Go(func() error {
			for i := int(next.Add(1)) - 1; i < count && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				if err := job(worker, i); err != nil {
					return fmt.Errorf("%s: %w", step, err)
				}
				done.Add(1)
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}

// await polls our own counters, never the site. It reports whether the condition came in time.
func await(ctx context.Context, patience time.Duration, holds func() bool) bool {
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(5 * time.Millisecond) {
		if ctx.Err() != nil || time.Now().After(deadline) {
			return false
		}
	}
	return true
}

// Guests returns the tokens of new guests.
func (s Site) Guests(ctx context.Context, count int) ([]string, error) {
	tokens, wires := make([]string, count), newWires(s.Admin.URL, 32, false)
	defer wires.close()
	return tokens, s.Progress.each(ctx, "joining", count, len(wires), func(worker, i int) error {
		answer, err := wires[worker].send(Request{Path: "/api/v1/guests"})
		if err = cmp.Or(err, answer.Err()); err != nil {
			return err
		}
		var guest struct{ Token string }
		err = json.Unmarshal(answer.Body, &guest)
		tokens[i] = guest.Token
		return err
	})
}

// Author makes an account that nobody can log in to again.
func (s Site) Author(ctx context.Context) (client.Session, error) {
	return s.Admin.SignUp(ctx, "rehearsal-"+strings.ToLower(rand.Text()[:6]), rand.Text())
}

func (s Site) get(ctx context.Context, into any, path string, args ...any) error {
	return s.Admin.Call(ctx, http.MethodGet, fmt.Sprintf(path, args...), nil, into)
}

// finish closes a rehearsal's contest or rush, even if the rehearsal was interrupted.
func (s Site) finish(ctx context.Context, kind string, id int64) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Second)
	defer cancel()
	_ = s.Admin.Call(ctx, http.MethodPost, fmt.Sprintf("/%s/%d/close", kind, id), nil, nil)
}

// numberedSheet is a CSV file of one column, whose rows are made by label from 1 on.
func numberedSheet(heading string, rows int, label func(int) string) []byte {
	sheet := []byte(heading + "\n")
	for row := 1; row <= rows; row++ {
		sheet = append(append(sheet, label(row)...), '\n')
	}
	return sheet
}
