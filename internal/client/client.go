// Package client calls a Hubbub site as an outside program would, through the public API alone.
// The demo's crowd, the benchmark and the tests use it.
package client

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"

	"hubbub/internal/fault"
)

// A Client is one identity at one site. It is a value, so its copies can differ.
type Client struct {
	// URL is the site's address, without /api/v1.
	URL    string
	Token  string
	Header http.Header
	// HTTP defaults to http.DefaultClient.
	HTTP *http.Client
}

// As returns a client with another identity.
func (c Client) As(token string) Client {
	c.Token = token
	return c
}

// With returns a client that sends one more header.
func (c Client) With(name, value string) Client {
	header := http.Header{}
	maps.Copy(header, c.Header)
	header.Set(name, value)
	c.Header = header
	return c
}

// WithKey returns a client whose writes carry an idempotency key.
func (c Client) WithKey(key string) Client { return c.With("Idempotency-Key", key) }

// A Response is a whole answer, of any status.
type Response struct {
	Status int
	Header http.Header
	Body   []byte
}

// Send makes one request under /api/v1. A []byte body goes as it is, and any other but nil as JSON.
func (c Client) Send(ctx context.Context, method, path string, body any) (Response, error) {
	encoded, raw := body.([]byte)
	if !raw && body != nil {
		var err error
		if encoded, err = json.Marshal(body); err != nil {
			return Response{}, err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, c.URL+"/api/v1"+path, bytes.NewReader(encoded))
	if err != nil {
		return Response{}, err
	}
	return c.Fetch(request)
}

// Fetch sends any request, adding the client's identity and headers to its own.
func (c Client) Fetch(request *http.Request) (Response, error) {
	maps.Copy(request.Header, c.header())
	response, err := cmp.Or(c.HTTP, http.DefaultClient).Do(request)
	if err != nil {
		return Response{}, err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	return Response{Status: response.StatusCode, Header: response.Header, Body: answer}, err
}

func (c Client) header() http.Header {
	header := http.Header{}
	maps.Copy(header, c.Header)
	if c.Token != "" {
		header.Set("Authorization", "Bearer "+c.Token)
	}
	return header
}

// Call is Send for a caller that wants a success. It decodes the answer into a value, unless that
// is nil, and returns a refusal as an *Error.
func (c Client) Call(ctx context.Context, method, path string, body, into any) error {
	response, err := c.Send(ctx, method, path, body)
	if err = cmp.Or(err, response.Err()); err != nil {
		return fmt.Errorf("%s %s: %w", method, path, err)
	}
	if into == nil {
		return nil
	}
	return json.Unmarshal(response.Body, into)
}

// An Error is a refusal, with its status.
type Error struct {
	Status  int
	Code    string
	Message string
	Field   string
	Rows    []fault.Row
}

func (e *Error) Error() string { return fmt.Sprintf("%d %s: %s", e.Status, e.Code, e.Message) }

// Err returns the answer's refusal as an *Error, or nil if it is none.
func (r Response) Err() error {
	if r.Status < http.StatusBadRequest {
		return nil
	}
	// A proxy's answer is not JSON, and leaves only the status.
	body := struct{ Error *Error }{&Error{Status: r.Status, Message: http.StatusText(r.Status)}}
	_ = json.Unmarshal(r.Body, &body)
	return body.Error
}

// A Session is the answer to signing up or logging in.
type Session struct {
	User struct {
		ID       int64
		Username string
		Role     string
	}
	Token string
}

// SignUp makes an account.
func (c Client) SignUp(ctx context.Context, username, password string) (session Session, err error) {
	err = c.Call(ctx, http.MethodPost, "/users", map[string]string{"username": username, "password": password}, &session)
	return session, err
}

// NewGuest returns a client that is a new guest.
func (c Client) NewGuest(ctx context.Context) (Client, error) {
	var guest Session
	err := c.Call(ctx, http.MethodPost, "/guests", nil, &guest)
	return c.As(guest.Token), err
}

// Launch creates one of the "contests", "rushes" or "rooms", imports its sheet unless that is nil, and opens it.
// It needs an operator.
func (c Client) Launch(ctx context.Context, kind string, settings any, sheet []byte) (id int64, err error) {
	var created struct{ ID int64 }
	if err := c.Call(ctx, http.MethodPost, "/"+kind, settings, &created); err != nil {
		return 0, err
	}
	path, items := fmt.Sprintf("/%s/%d", kind, created.ID), "/plates/import?resell=true" // an earlier rehearsal may hold the same plates
	if kind == "contests" {
		items = "/candidates/import"
	}
	if sheet != nil {
		if err := c.Call(ctx, http.MethodPost, path+items, sheet, nil); err != nil {
			return 0, err
		}
	}
	return created.ID, c.Call(ctx, http.MethodPost, path+"/open", nil, nil)
}
