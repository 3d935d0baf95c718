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
	index, err := fs.ReadFile(embedded, "index.html")
	if err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{"index.html": {Data: index}}
	for _, sources := range []map[string]string{{
		"core/main.js": `import { h } from "./dom.js";`,
		"core/dom.js":  `export const h = 1;`,
		"shop/routes.js": `export default [
			{ path: "/shops/:id", load: () => import("./shop.js") },
			{
				path: "/embed/shops/:id",
				layout: "bare",
				load: () => import("./shop.js"),
			},
			{ path: "/console/shops", load: () => import("./console/shops.js") },
		];`,
		"shop/shop.js":          "import {\n  a,\n} from \"./till.js\";\nimport(\"./rare.js\");",
		"shop/till.js":          `import { h } from "../core/dom.js";`,
		"shop/rare.js":          ``,
		"shop/console/shops.js": ``,
	}, changed} {
		for name, source := range sources {
			files[name] = &fstest.MapFile{Data: []byte(source)}
		}
	}
	return files
}

func smallClient(t *testing.T, changed map[string]string) *client {
	t.Helper()
	loaded, err := newClient(smallSite(t, changed))
	if err != nil {
		t.Fatal(err)
	}
	return loaded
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
		"/embed/../shops/1": false, site.assets.prefix + "core/main.js": false,
	} {
		header := get(site, path).Header()
		policy := header.Get("Content-Security-Policy")
		if !strings.Contains(policy, "script-src 'self';") || strings.Contains(policy, "unsafe") {
			t.Errorf("%s: lax policy %q", path, policy)
		}
		if allowed := !strings.Contains(policy, "frame-ancestors 'none'"); allowed != want {
			t.Errorf("%s: framing allowed = %t, want %t", path, allowed, want)
		}
	}
}

func TestShellPreloadsThePagesStaticImports(t *testing.T) {
	site := smallClient(t, nil)
	preload := regexp.MustCompile(`modulepreload" href="/assets/\w+/([^"]+)"`)
	for path, want := range map[string][]string{
		"/shops/1":       {"core/dom.js", "core/main.js", "shop/routes.js", "shop/shop.js", "shop/till.js"},
		"/console/shops": {"core/dom.js", "core/main.js", "shop/routes.js"},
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
	before, after := smallClient(t, nil), smallClient(t, map[string]string{"shop/rare.js": "1"})
	asset := before.assets.prefix + "core/main.js"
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
		answer := get(site, site.assets.prefix+"core/dom.js", "Accept-Encoding", offer)
		var body io.Reader = answer.Body
		compressed := answer.Header().Get("Content-Encoding") == "gzip"
		if compressed {
			var err error
			if body, err = gzip.NewReader(body); err != nil {
				t.Fatal(err)
			}
		}
		text, err := io.ReadAll(body)
		if err != nil || compressed != want || string(text) != "export const h = 1;" {
			t.Errorf("offer %q: compressed %t, body %q, error %v", offer, compressed, text, err)
		}
	}
}

func TestCommentsGoAndLinesStay(t *testing.T) {
	source := "/**\n * About.\n */\n  // Why.\n  const url = /** @type {A} */ (\"http://a/*\"); // */\n"
	want := "\n\n\n\nconst url =  (\"http://a/*\"); // */\n"
	if got := string(withoutComments([]byte(source))); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestImportedSheetsArriveInOneAnswer(t *testing.T) {
	site := smallClient(t, map[string]string{
		"shop/style.css": "@import \"b.css\";\n@import \"a.css\";\nc {}", "shop/a.css": "a {}", "shop/b.css": "b {}",
	})
	if got := get(site, site.assets.prefix+"shop/style.css").Body.String(); got != "b {}\na {}\nc {}" {
		t.Errorf("got %q", got)
	}
}

func TestABrokenClientIsRefusedWithItsCause(t *testing.T) {
	for cause, changed := range map[string]map[string]string{
		"shop/gone.js":     {"shop/till.js": `import { a } from "./gone.js";`},
		"shop/gone.css":    {"shop/style.css": `@import "gone.css";`},
		"write each route": {"shop/routes.js": `export default [{ load: () => import("./shop.js"), path: "/a" }];`},
	} {
		if _, err := newClient(smallSite(t, changed)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("error %v does not name %q", err, cause)
		}
	}
}

func TestPagesCannotBeWrittenTo(t *testing.T) {
	answer := httptest.NewRecorder()
	Handler().ServeHTTP(answer, httptest.NewRequest(http.MethodPost, "/", nil))
	if answer.Code != http.StatusMethodNotAllowed {
		t.Errorf("status %d", answer.Code)
	}
}

func TestPublicModulesImportNoOtherAreaAndNoConsoleCode(t *testing.T) {
	assets := embeddedClient().assets
	for name := range assets.byName {
		imports, err := assets.imported(name)
		if err != nil {
			t.Fatal(err)
		}
		area, _, _ := strings.Cut(name, "/")
		for _, imported := range imports {
			from, _, _ := strings.Cut(imported, "/")
			foreign := !slices.Contains([]string{area, "core", "ui", "console"}, from)
			if foreign || strings.Contains(imported, "console/") && !strings.Contains(name, "console/") {
				t.Errorf("%s imports %s", name, imported)
			}
		}
	}
}
