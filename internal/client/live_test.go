package client_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/coder/websocket"

	"hubbub/internal/client"
	"hubbub/internal/dev/testkit"
)

func TestAStreamSkipsHeartbeatsAndAFrameThatWasCut(t *testing.T) {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, "data: {}\n\nid: 1\ndata: {\"topic\":\"public\"}\n\ndata: {\"top")
	}))
	defer site.Close()
	stream := testkit.Must(client.Client{URL: site.URL}.Watch(t.Context(), client.SSE, "public", ""))
	defer stream.Close()
	testkit.Equal(t, "the first frame's topic", testkit.Must(stream.Next()).Topic, "public")
	_, err := stream.Next()
	testkit.Equal(t, "it then ends", errors.Is(err, io.EOF), true)
}

func TestAStreamEndsWithItsContext(t *testing.T) {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		conn := testkit.Must(websocket.Accept(w, r, nil))
		defer func() { _ = conn.CloseNow() }()
		for err := error(nil); err == nil; {
			_, _, err = conn.Read(context.Background())
		}
	}))
	defer site.Close()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	stream := testkit.Must(client.Client{URL: site.URL}.Watch(ctx, client.WebSocket, "public", ""))
	defer stream.Close()
	cancel()
	_, err := stream.Next()
	testkit.Equal(t, "the error is the context's", errors.Is(err, context.Canceled), true)
}
