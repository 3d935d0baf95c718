//go:build unix

package chaos

import (
	"errors"
	"time"

	"hubbub/internal/dev/testkit"
)

// A stalled Sentinel suspends its work for 30 seconds, so this is longer than usual.
const patience = 2 * testkit.Deadline

// within polls until a step succeeds or the time is up, and returns its last error.
func within(limit time.Duration, step func() error) error {
	for deadline := time.Now().Add(limit); ; time.Sleep(20 * time.Millisecond) {
		if err := step(); err == nil || time.Now().After(deadline) {
			return err
		}
	}
}

// await repeats a step until it succeeds. It ends the test if it never does, or if a node dies.
func (s *site) await(what string, step func() error) {
	s.t.Helper()
	err := within(patience, func() error {
		s.wantNodesAlive()
		return step()
	})
	if err != nil {
		s.t.Fatalf("gave up waiting until %s: %v", what, err)
	}
}

// obtain is await for a step that has a result.
func obtain[T any](s *site, what string, step func() (T, error)) (result T) {
	s.t.Helper()
	s.await(what, func() (err error) {
		result, err = step()
		return err
	})
	return result
}

// holds makes a step of a condition.
func holds(condition func() bool) func() error {
	return func() error {
		if !condition() {
			return errors.New("it does not hold")
		}
		return nil
	}
}
