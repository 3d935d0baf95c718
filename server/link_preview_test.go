package server_test

import (
	"fmt"
	"image/color"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"testing"

	"golang.org/x/net/html"

	"hubbub/internal/dev/testkit"
	"hubbub/internal/dev/testkit/sitetest"
	"hubbub/internal/store"
	"hubbub/server"
)

// headOf reads a page as a chat does: its title and its meta tags, with its status and how many scripts it has.
func headOf(t testing.TB, site *sitetest.Site, path string) map[string]string {
	answer := httptest.NewRecorder()
	site.Server.ServeHTTP(answer, httptest.NewRequestWithContext(t.Context(), http.MethodGet, site.URL+path, nil))
	head, scripts := map[string]string{"status": fmt.Sprint(answer.Code)}, 0
	for node := range testkit.Must(html.Parse(answer.Body)).Descendants() {
		attributes := map[string]string{}
		for _, a := range node.Attr {
			attributes[a.Key] = a.Val
		}
		switch node.Data {
		case "title":
			head["title"] = node.FirstChild.Data
		case "meta":
			head[attributes["property"]+attributes["name"]] = attributes["content"]
		case "script":
			scripts++
		}
	}
	head["scripts"] = fmt.Sprint(scripts)
	return head
}

func TestSharedLinksShowWhatIsPublicAndNoMore(t *testing.T) {
	t.Parallel()
	const tricky = `"></title><script>x</script>&amp;`
	site := sitetest.Start(t, testkit.BuiltIn(t))
	site.Admin.Patch("/site", sitetest.Object{"name": "Post " + tricky}).Want(http.StatusOK)
	logo := site.URL + fieldOf(site.Admin.Put("/site/logo", artwork(8, 8, color.Black)), "logo").(string)
	wantHead := func(path, title, description, image string) {
		t.Helper()
		head := headOf(t, site, path+"?utm=1")
		testkit.Equal(t, path, []string{head["og:title"], head["og:description"], head["og:image"], head["og:url"], head["scripts"]},
			[]string{title, description, image, site.URL + path, "1"})
	}
	wantSite := func(path string) { t.Helper(); wantHead(path, "Post "+tricky, "", logo) }
	wantSite("/")

	for _, kind := range []string{"contests", "rushes"} {
		path := newDraft(site, kind, sitetest.Object{"title": tricky, "description": "# Rules\n\nOne *vote*.\n\nMore", "color": "#123456", "listed": false})
		banner := site.URL + fieldOf(site.Admin.Put(path+"/banner", artwork(10, 4, color.Black)), "banner").(string)
		if kind == "contests" {
			site.Admin.Post(path+"/candidates", sitetest.Object{"name": "Ada", "occupation": "Baker", "photo": "https://example.org/a.jpg"}).Want(http.StatusCreated)
			site.Admin.Post(path+"/candidates", sitetest.Object{"name": "Bo"}).Want(http.StatusCreated)
			wantSite(path + "/candidates/1")
		}
		draft, nothing := headOf(t, site, path), headOf(t, site, "/"+kind+"/99")
		draft["og:url"] = nothing["og:url"]
		testkit.Equal(t, "a draft looks like no event", draft, nothing)

		site.Admin.Post(path+"/open", nil).Want(http.StatusOK)
		wantHead(path, tricky, "One vote.", banner)
		wantHead("/embed"+path, tricky, "One vote.", banner)
		wantSite("/console" + path)
		head := headOf(t, site, path)
		testkit.Equal(t, "the rest", []string{head["title"], head["theme-color"], head["robots"]}, []string{tricky + " · Post " + tricky, "#123456", "noindex"})
		if kind == "contests" {
			wantHead(path+"/candidates/1", "#1 Ada · "+tricky, "Baker", "https://example.org/a.jpg")
			wantHead(path+"/candidates/2", "#2 Bo · "+tricky, "One vote.", banner)
			wantHead(path+"/candidates/99", tricky, "One vote.", banner)
		}
	}

	ada := site.User("ada")
	ada.Post("/posts", sitetest.Object{"content": "Hello\n" + tricky}).Want(http.StatusCreated)
	wantHead("/posts/1", "ada: Hello "+tricky, "Hello "+tricky, logo)
	ada.Delete("/posts/1").Want(http.StatusNoContent)
	wantSite("/posts/1")
}

func openCandidatePage(site *sitetest.Site) string {
	path := newDraft(site, "contests", sitetest.Object{"title": "Awards", "description": "One vote each."})
	site.Admin.Post(path+"/candidates", sitetest.Object{"name": "Ada"}).Want(http.StatusCreated)
	site.Admin.Post(path+"/open", nil).Want(http.StatusOK)
	return path + "/candidates/1"
}

func TestAWarmCandidatesPageCostsNoSQL(t *testing.T) {
	t.Parallel()
	site := sitetest.Start(t, testkit.BuiltIn(t))
	path := openCandidatePage(site)
	testkit.Equal(t, "the title", headOf(t, site, path)["title"], "#1 Ada · Awards · Hubbub")
	ctx, queries := store.CountQueries(t.Context())
	serveDirectly(ctx, site, http.MethodGet, path, nil)
	testkit.Equal(t, "queries", queries.Load(), 0)
}

func TestPagesOpenWithTheSitesNameWhileSQLIsSilent(t *testing.T) {
	t.Parallel()
	stores := testkit.Real(t)
	database := testkit.Must(url.Parse(stores.DatabaseURL))
	postgres := database.Host
	proxy := testkit.NewProxy(t, postgres)
	database.Host = proxy.Addr
	stores.DatabaseURL = database.String()
	site := sitetest.Start(t, stores, func(c *server.Config) { c.PreviewTimeout = 0 }) // the real one
	site.Admin.Patch("/site", sitetest.Object{"name": "Post"}).Want(http.StatusOK)
	rush := newDraft(site, "rushes", sitetest.Object{"title": "Plates"})
	site.Admin.Post(rush+"/open", nil).Want(http.StatusOK)

	silent := testkit.Must(net.Listen("tcp", "127.0.0.1:0")) // it takes connections, and answers none
	proxy.Redirect(silent.Addr().String())
	proxy.Silence()
	head := headOf(t, site, rush)
	proxy.Redirect(postgres)
	testkit.Check(t, silent.Close())
	testkit.Equal(t, "the page", []string{head["status"], head["title"]}, []string{"200", "Post"})
}

// BenchmarkPage compares a page that has a link preview with one that has none.
func BenchmarkPage(b *testing.B) {
	site := sitetest.Start(b, testkit.BuiltIn(b))
	for name, path := range map[string]string{"plain": "/login", "candidate": openCandidatePage(site)} {
		b.Run(name, func(b *testing.B) {
			b.SetParallelism(64)
			b.RunParallel(func(pb *testing.PB) {
				for pb.Next() {
					serveDirectly(b.Context(), site, http.MethodGet, path, http.Header{"Accept-Encoding": {"gzip"}})
				}
			})
		})
	}
}
