package sitetest

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"testing"

	"hubbub/internal/client"
	"hubbub/internal/dev/testkit"
)

// An Object is a JSON body.
type Object = map[string]any

// A Caller is a client that fails its test when a request cannot be made or an answer breaks the
// API's description. Its requests are safe on any goroutine; Want and Decode need the test's own.
type Caller struct {
	Client client.Client
	// ID is the user's, if the caller is one.
	ID int64

	t testing.TB
}

// NewCaller wraps a client of any running site.
func NewCaller(t testing.TB, c client.Client) Caller { return Caller{Client: c, t: t} }

// As is the caller with another token.
func (c Caller) As(token string) Caller { return NewCaller(c.t, c.Client.As(token)) }

// With is the caller with one more header.
func (c Caller) With(name, value string) Caller {
	c.Client = c.Client.With(name, value)
	return c
}

// WithKey is the caller with an idempotency key.
func (c Caller) WithKey(key string) Caller { return c.With("Idempotency-Key", key) }

// At is the same identity on another node.
func (c Caller) At(site *Site) Caller {
	c.Client.URL, c.Client.HTTP = site.URL, site.Nobody.Client.HTTP
	return c
}

// Get reads a path under /api/v1.
func (c Caller) Get(path string) Answer { return c.Do(http.MethodGet, path, nil) }

// Post sends a body: a []byte as it is, and any other but nil as JSON.
func (c Caller) Post(path string, body any) Answer { return c.Do(http.MethodPost, path, body) }

// Put is like Post.
func (c Caller) Put(path string, body any) Answer { return c.Do(http.MethodPut, path, body) }

// Patch is like Post.
func (c Caller) Patch(path string, body any) Answer { return c.Do(http.MethodPatch, path, body) }

// Delete sends no body.
func (c Caller) Delete(path string) Answer { return c.Do(http.MethodDelete, path, nil) }

// Do sends any request.
func (c Caller) Do(method, path string, body any) Answer {
	response, err := c.Client.Send(c.t.Context(), method, path, body)
	if err == nil {
		err = conforms(c.t.Context(), c.Client, method, path, response)
	}
	if err != nil {
		c.t.Errorf("%s %s: %v", method, path, err)
	}
	return Answer{Response: response, request: method + " " + path, t: c.t}
}

// An Answer is a response that a test can make claims about.
type Answer struct {
	client.Response
	request string
	t       testing.TB
}

// Want ends the test unless the answer has a status.
func (a Answer) Want(status int) Answer {
	a.t.Helper()
	if a.Status != status {
		a.t.Fatalf("%s: got %d %.500s, want %d", a.request, a.Status, a.Body, status)
	}
	return a
}

// WantError ends the test unless the answer is a refusal with a status and a code.
func (a Answer) WantError(status int, code string) *client.Error {
	a.t.Helper()
	refusal, ok := errors.AsType[*client.Error](a.Err())
	if !ok || refusal.Status != status || refusal.Code != code {
		a.t.Fatalf("%s: got %d %.500s, want %d %s", a.request, a.Status, a.Body, status, code)
	}
	return refusal
}

// Code is the refusal's code, or "" for a success.
func (a Answer) Code() string {
	if refusal, ok := errors.AsType[*client.Error](a.Err()); ok {
		return refusal.Code
	}
	return ""
}

// Decode reads a successful answer's JSON.
func Decode[T any](a Answer) (value T) {
	a.t.Helper()
	if err := errors.Join(a.Err(), json.Unmarshal(a.Body, &value)); err != nil {
		a.t.Fatalf("%s: %v", a.request, err)
	}
	return value
}

// A Watcher is a subscription that lasts until its test ends.
type Watcher struct {
	*client.Stream
	t testing.TB
}

// Watch subscribes to a topic, from a cursor unless that is empty.
func (c Caller) Watch(transport client.Transport, topic, cursor string) Watcher {
	c.t.Helper()
	ctx, cancel := context.WithTimeout(c.t.Context(), 3*testkit.Deadline)
	c.t.Cleanup(cancel)
	stream, err := c.Client.Watch(ctx, transport, topic, cursor)
	testkit.Check(c.t, err)
	c.t.Cleanup(stream.Close)
	return Watcher{Stream: stream, t: c.t}
}

// Next waits for the next frame, and ends the test if the connection does.
func (w Watcher) Next() client.Frame {
	w.t.Helper()
	frame, err := w.Stream.Next()
	testkit.Check(w.t, err)
	return frame
}
