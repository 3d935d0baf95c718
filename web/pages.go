package web

import (
	"bytes"
	"fmt"
	"html/template"
	"io/fs"
	"net/http"
	"path"
	"regexp"
	"strings"
)

const mainModule = "core/main.js"

var (
	// Each area's routes.js is the one list of its pages, for the browser and for this package.
	routeEntry = regexp.MustCompile(`\bpath: "([^"]+)",[^{}]*?\bimport\("([^"]+)"\)`)
	routeParam = regexp.MustCompile(`:\w+`)
)

// pages holds a shell for each route. It names every module that the page imports, so that a
// browser fetches them side by side instead of finding them a round trip at a time.
type pages struct {
	routes   []route
	notFound *resource
}

type route struct {
	pattern *regexp.Regexp
	shell   *resource
}

func (p *pages) find(urlPath string) (shell *resource, status int) {
	for _, route := range p.routes {
		if route.pattern.MatchString(urlPath) {
			return route.shell, http.StatusOK
		}
	}
	return p.notFound, http.StatusNotFound
}

func readPages(files fs.FS, assets *assets) (*pages, error) {
	layout, err := template.ParseFS(files, "index.html")
	if err != nil {
		return nil, err
	}
	tables, err := fs.Glob(files, "*/routes.js")
	if err != nil {
		return nil, err
	}
	var all pages
	for _, table := range tables {
		routes, err := readRoutes(layout, assets, table)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", table, err)
		}
		all.routes = append(all.routes, routes...)
	}
	all.notFound, err = renderShell(layout, assets, mainModule)
	return &all, err
}

func readRoutes(layout *template.Template, assets *assets, table string) ([]route, error) {
	source := string(assets.byName[table].body)
	entries := routeEntry.FindAllStringSubmatch(source, -1)
	if len(entries) != strings.Count(source, "path:") {
		return nil, fmt.Errorf("write each route as %s", `{ path: "/…", load: () => import("./….js") }`)
	}
	var routes []route
	for _, entry := range entries {
		urlPath, page := entry[1], path.Join(path.Dir(table), entry[2])
		modules := []string{mainModule, table, page}
		// The console's code waits until the browser knows that it has an operator.
		if strings.HasPrefix(urlPath, "/console") {
			modules = modules[:2]
		}
		shell, err := renderShell(layout, assets, modules...)
		if err != nil {
			return nil, err
		}
		pattern := routeParam.ReplaceAllLiteralString(regexp.QuoteMeta(strings.TrimSuffix(urlPath, "/")), `\d+`)
		routes = append(routes, route{regexp.MustCompile("^" + pattern + "/?$"), shell})
	}
	return routes, nil
}

func renderShell(layout *template.Template, assets *assets, modules ...string) (*resource, error) {
	preloads, err := assets.imported(modules...)
	if err != nil {
		return nil, err
	}
	var shell bytes.Buffer
	err = layout.Execute(&shell, map[string]any{"Assets": assets.prefix, "Modules": preloads})
	return newResource("text/html; charset=utf-8", shell.Bytes()), err
}
