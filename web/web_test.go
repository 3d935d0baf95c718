package web

import (
	"compress/gzip"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func smallSite(t *testing.T, changed map[string]string) fstest.MapFS {
	t.Helper()
	files := fstest.MapFS{}
	for _, name := range []string{"index.html", "boot.js"} {
		body, err := fs.ReadFile(embedded, name)
		if err != nil {
			t.Fatal(err)
		}
		files[name] = &fstest.MapFile{Data: body}
	}
	for _, sources := range []map[string]string{{
		"core/routes.json": `[
			{ "path": "/shops/:id", "page": "shop/shop.js" },
			{ "path": "/embed/shops/:id", "page": "shop/shop.js", "layout": "bare" },
			{ "path": "/console/shops", "page": "shop/console/shops.js" }
		]`,
		"core/main.js":           `import { h } from "./dom.js"; h();`,
		"core/dom.js":            `export const h = () => "of the core";`,
		"core/style.css":         `.core { top: 0 }`,
		"ui/sum.js":              `export const sum = () => "of a component";`,
		"ui/sum-worker.js":       `import { sum } from "./sum.js"; postMessage(sum());`,
		"bar/style.css":          `.bar { top: 1px }`,
		"shop/shop.js":           `import { till } from "./till.js"; till(); import("./rare.js");`,
		"shop/till.js":           `import { h } from "../core/dom.js"; export const till = () => h("of the till");`,
		"shop/rare.js":           ``,
		"shop/console/shops.js":  `import { till } from "../till.js"; till("of the console");`,
		"shop/extra/rules.js":    `import { till } from "../till.js"; till("of a rare page");`,
		"shop/extra/style.css":   `.rules { top: 3px }`,
		"shop/console/style.css": `.office { top: 2px }`,
	}, changed} {
		for name, source := range sources {
			files[name] = &fstest.MapFile{Data: []byte(source)}
		}
	}
	return files
}

var plainSite = Site{Head: func(*http.Request, Page) Head { return Head{SiteName: "Hubbub"} }}

// A servedClient answers as the plain site does.
type servedClient struct{ *client }

func (c servedClient) ServeHTTP(w http.ResponseWriter, r *http.Request) { c.serve(w, r, plainSite) }

func smallClient(t *testing.T, changed map[string]string) servedClient {
	t.Helper()
	loaded, err := newClient(smallSite(t, changed), english)
	if err != nil {
		t.Fatal(err)
	}
	return servedClient{loaded}
}

func get(handler http.Handler, path string, headers ...string) *httptest.ResponseRecorder {
	request := httptest.NewRequest(http.MethodGet, path, nil)
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	answer := httptest.NewRecorder()
	handler.ServeHTTP(answer, request)
	return answer
}

func TestEveryPathGetsTheShellAndOnlyPagesAreFound(t *testing.T) {
	site := smallClient(t, nil)
	for path, want := range map[string]int{
		"/shops/12": 200, "/shops/12/": 200, "/shops/12?q=1": 200, "/console/shops": 200,
		"/shops": 404, "/shops/x": 404, "/shops/12/x": 404, "/shops%2F12": 404, "/core/main.js": 404,
	} {
		answer := get(site, path)
		if answer.Code != want || !strings.Contains(answer.Body.String(), "<main") {
			t.Errorf("%s: status %d, want %d with the shell", path, answer.Code, want)
		}
	}
}

func TestOnlyEmbedsMayBeFramed(t *testing.T) {
	site := smallClient(t, nil)
	for path, want := range map[string]bool{
		"/embed/shops/1": true, "/shops/1": false, "/embedded": false, "/embed%2Fshops/1": false,
		"/embed/../shops/1": false, site.assets.prefix + "core/bundle.js": false,
	} {
		header := get(site, path).Header()
		policy := header.Get("Content-Security-Policy")
		if !strings.Contains(policy, "script-src 'self' "+site.bootHash+";") || strings.Contains(policy, "unsafe") {
			t.Errorf("%s: lax policy %q", path, policy)
		}
		if allowed := !strings.Contains(policy, "frame-ancestors 'none'"); allowed != want {
			t.Errorf("%s: framing allowed = %t, want %t", path, allowed, want)
		}
	}
}

func TestShellPreloadsAPublicPagesBundle(t *testing.T) {
	site := smallClient(t, nil)
	preload := regexp.MustCompile(`modulepreload" href="/assets/\w+/([^"]+)"`)
	for path, want := range map[string][]string{
		"/shops/1":       {"core/bundle.js", "shop/bundle.js"},
		"/console/shops": {"core/bundle.js"},
	} {
		var got []string
		for _, match := range preload.FindAllStringSubmatch(get(site, path).Body.String(), -1) {
			got = append(got, match[1])
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("%s preloads %v, want %v", path, got, want)
		}
	}
}

func TestAnUpgradeMovesEveryAssetAndChangesTheShell(t *testing.T) {
	before, after := smallClient(t, nil), smallClient(t, map[string]string{"shop/rare.js": "f()"})
	asset := before.assets.prefix + "core/bundle.js"
	if caching := get(before, asset).Header().Get("Cache-Control"); !strings.Contains(caching, "immutable") {
		t.Errorf("an asset is cached as %q", caching)
	}
	if old := get(after, asset); old.Code != http.StatusNotFound || old.Header().Get("Cache-Control") != "no-cache" {
		t.Errorf("an old asset: status %d, headers %v", old.Code, old.Header())
	}
	etag := get(before, "/shops/1").Header().Get("ETag")
	if status := get(before, "/shops/1", "If-None-Match", etag).Code; status != http.StatusNotModified {
		t.Errorf("the same shell: status %d", status)
	}
	if status := get(after, "/shops/1", "If-None-Match", etag).Code; status != http.StatusOK {
		t.Errorf("the new shell: status %d", status)
	}
}

func TestAssetsAreCompressedForThoseWhoAsk(t *testing.T) {
	site := smallClient(t, nil)
	for offer, want := range map[string]bool{
		"": false, "br": false, "gzip;q=0": false, "gzip; q=0.0": false, "br, gzip": true, "gzip;q=0.5": true,
	} {
		answer := get(site, site.assets.prefix+"core/bundle.js", "Accept-Encoding", offer)
		var body io.Reader = answer.Body
		compressed := answer.Header().Get("Content-Encoding") == "gzip"
		if compressed {
			var err error
			if body, err = gzip.NewReader(body); err != nil {
				t.Fatal(err)
			}
		}
		text, err := io.ReadAll(body)
		if err != nil || compressed != want || !strings.Contains(string(text), "of the core") {
			t.Errorf("offer %q: compressed %t, body %q, error %v", offer, compressed, text, err)
		}
	}
}

func TestEachSourceIsInItsFoldersBundleAndNoOther(t *testing.T) {
	site := smallClient(t, nil)
	for text, want := range map[string][]string{
		"of the core":       {"core/bundle.js"},
		"of a component":    {"core/bundle.js", "core/sum-worker.js"},
		"of the till":       {"shop/bundle.js"},
		"of the console":    {"shop/console/bundle.js"},
		".core{top:0}.bar{": {"core/bundle.css"},
		"of a rare page":    {"shop/extra/bundle.js"},
		".rules{":           {"shop/extra/bundle.css"},
		".office{":          {"console/bundle.css"},
	} {
		var got []string
		for name, asset := range site.assets.byName {
			if !strings.HasSuffix(name, ".map") && strings.Contains(string(asset.body), text) {
				got = append(got, name)
			}
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("%q is in %v, want %v", text, got, want)
		}
	}
}

func TestSyntaxIsLoweredToTheOldestBrowsers(t *testing.T) {
	site := smallClient(t, map[string]string{"shop/rare.js": "self.a ||= 1;", "bar/style.css": "a { inset: 0 }"})
	for name, recent := range map[string]string{"shop/bundle.js": "||=", "core/bundle.css": "inset"} {
		if body := string(site.assets.byName[name].body); strings.Contains(body, recent) {
			t.Errorf("%s keeps %s: %s", name, recent, body)
		}
	}
}

func TestEveryNodeBuildsTheSameAssets(t *testing.T) {
	again, err := newClient(embedded, english)
	if err != nil {
		t.Fatal(err)
	}
	if first := embeddedClients[english]().assets.prefix; again.assets.prefix != first {
		t.Errorf("built %s, then %s", first, again.assets.prefix)
	}
}

func TestThePolicyNamesTheSitesOwnSocket(t *testing.T) {
	site := smallClient(t, nil)
	for host, want := range map[string]string{
		"venue.test:8080": "connect-src 'self' ws://venue.test:8080 wss://venue.test:8080;",
		"[::1]:8080":      "connect-src 'self';",
		"a;script-src":    "connect-src 'self';",
		"*":               "connect-src 'self';",
	} {
		request, answer := httptest.NewRequest(http.MethodGet, "/shops/1", nil), httptest.NewRecorder()
		request.Host = host
		site.ServeHTTP(answer, request)
		if policy := answer.Header().Get("Content-Security-Policy"); !strings.Contains(policy, want) {
			t.Errorf("%s: policy %q", host, policy)
		}
	}
}

func TestABrokenClientIsRefusedWithItsCause(t *testing.T) {
	for cause, changed := range map[string]map[string]string{
		"shop/gone.js":                              {"shop/rare.js": `import { a } from "./gone.js";`},
		"shop/gone.css":                             {"shop/style.css": `@import "gone.css";`},
		"shop/rare.js:1":                            {"shop/rare.js": `await f();`},
		"Lookbehind":                                {"shop/rare.js": `f(/(?<=a)b/);`},
		"boot.js:1":                                 {"boot.js": `const a = f();`},
		"the page of /a":                            {"core/routes.json": `[{ "path": "/a", "page": "shop/gone.js" }]`},
		"bar may not import shop/till.js":           {"bar/bar.js": `import "../shop/till.js";`},
		"core may not import shop/till.js":          {"ui/a.js": `import("../shop/till.js");`},
		"sdk may not import core/dom.js":            {"sdk/api.js": `import "../core/dom.js";`},
		"shop may not import shop/console/shops.js": {"shop/rare.js": `import "./console/shops.js";`},
	} {
		if _, err := newClient(smallSite(t, changed), english); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("error %v does not name %q", err, cause)
		}
	}
}

func TestPagesCannotBeWrittenTo(t *testing.T) {
	answer := httptest.NewRecorder()
	plainSite.ServeHTTP(answer, httptest.NewRequest(http.MethodPost, "/", nil))
	if answer.Code != http.StatusMethodNotAllowed {
		t.Errorf("status %d", answer.Code)
	}
}

// BenchmarkBuild is what the first visitor after a start waits for.
func BenchmarkBuild(b *testing.B) {
	for b.Loop() {
		if _, err := newClient(embedded, english); err != nil {
			b.Fatal(err)
		}
	}
}

func TestAPageGetsTheWordsOfOneLanguage(t *testing.T) {
	script := regexp.MustCompile(`/assets/\w+/`)
	for path, want := range map[string][2]string{"/": {"Log in", "登录"}, "/?lang=zh": {"登录", "Log in"}} {
		prefix := script.FindString(get(plainSite, path).Body.String())
		core, others := get(plainSite, prefix+"core/bundle.js").Body.String(), get(plainSite, prefix+"words/bundle.js").Body.String()
		if !strings.Contains(core, want[0]) || strings.Contains(core, want[1]) || !strings.Contains(others, want[1]) {
			t.Errorf("%s: want %q in the core, and %q only among the other words", path, want[0], want[1])
		}
	}
}
