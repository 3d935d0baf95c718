package testkit

import (
	"errors"
	"reflect"
	"sync"
	"testing"
	"time"
)

// Deadline is how long a test waits for something that should take moments.
const Deadline = 60 * time.Second

// Check ends the test on an error.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Must unwraps the result of a step that is not under test.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Equal ends the test unless two values are deeply equal.
func Equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s = %+v, want %+v", what, got, want)
	}
}

// Refused ends the test unless err is the wanted one.
func Refused(t testing.TB, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got the error %v, want %v", err, want)
	}
}

// Eventually waits for a condition.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(Deadline); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// AtOnce runs act on count goroutines that start together, and returns what each returned.
func AtOnce[T any](count int, act func(i int) T) []T {
	results, start := make([]T, count), make(chan struct{})
	var acting sync.WaitGroup
	for i := range count {
		acting.Go(func() {
			<-start
			results[i] = act(i)
		})
	}
	close(start)
	acting.Wait()
	return results
}

// Count says how many errors match one; nil counts successes.
func Count(errs []error, target error) (count int) {
	for _, err := range errs {
		if errors.Is(err, target) {
			count++
		}
	}
	return count
}
