package server_test

import (
	"net/http"
	"testing"

	"hubbub/internal/client"
	"hubbub/internal/testkit"
	"hubbub/internal/testkit/sitetest"
)

func TestTheFrontPageIsToldOfWhatIsPublishedAndNotOfDrafts(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		front := site.Nobody.Watch(client.SSE, "published", "")
		next := func() string { return string(front.Next().Snapshot) }
		testkit.Equal(t, "an empty site", next(), `{"contests":0,"rushes":0}`)
		for _, kind := range []string{"/contests", "/rushes"} {
			site.Admin.Post(kind, map[string]any{"title": "A draft"}).Want(http.StatusCreated)
		}
		testkit.Must(site.Admin.Client.Launch(t.Context(), "contests", map[string]any{"title": "Open"}, []byte("name\nA\n")))
		testkit.Equal(t, "after a contest opens", next(), `{"contests":1,"rushes":0}`)
		testkit.Must(site.Admin.Client.Launch(t.Context(), "rushes", map[string]any{"title": "Open"}, []byte("plate\nA1\n")))
		testkit.Equal(t, "after a rush opens", next(), `{"contests":1,"rushes":1}`)
	})
}
