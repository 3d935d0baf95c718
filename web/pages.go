package web

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html/template"
	"io/fs"
	"regexp"
	"strings"
)

// routeTable is the one list of pages, for the browser and for this package.
const routeTable = "core/routes.json"

var routeParam = regexp.MustCompile(`:\w+`)

// A route is a line of the route table.
type route struct {
	Path, Page string
	// Captcha is the kind of event whose captcha the page asks, if any. The first parameter is its id.
	Captcha string
	// Feed marks a page that only a site with a feed has.
	Feed bool
	// InPlace marks a page on which people take part, which the Hosts of its Head may frame.
	InPlace bool

	pattern *regexp.Regexp
	bundle  string
}

// findPage gives the zero route for a path that names no page.
func (c *client) findPage(urlPath string) (route, Page) {
	for _, route := range c.routes {
		if match := route.pattern.FindStringSubmatch(urlPath); match != nil {
			return route, Page{Route: route.Path, Params: match[1:]}
		}
	}
	return route{}, Page{}
}

func readRoutes(files fs.FS) ([]route, error) {
	source, err := fs.ReadFile(files, routeTable)
	if err != nil {
		return nil, err
	}
	var table []route
	if err := json.Unmarshal(source, &table); err != nil {
		return nil, err
	}
	for i, entry := range table {
		if _, err := fs.Stat(files, entry.Page); err != nil {
			return nil, fmt.Errorf("the page of %s: %w", entry.Path, err)
		}
		pattern := routeParam.ReplaceAllLiteralString(regexp.QuoteMeta(strings.TrimSuffix(entry.Path, "/")), `(\d+)`)
		table[i].pattern = regexp.MustCompile("^" + pattern + "/?$")
		// The console's code waits until the browser knows that it has an operator.
		if !strings.HasPrefix(entry.Path, "/console") {
			table[i].bundle = bundleOf(entry.Page)
		}
	}
	return table, nil
}

// A layout is index.html and what fills it.
type layout struct {
	template *template.Template
	Assets   string
	Boot     template.JS
	// Mark is the default icon, which is too small to be worth a request.
	Mark template.URL
}

func readLayout(files fs.FS, assets *assets) (layout, error) {
	source, err := fs.ReadFile(files, "boot.js")
	if err != nil {
		return layout{}, err
	}
	boot, err := minifyBoot(source)
	if err != nil {
		return layout{}, err
	}
	mark, _ := fs.ReadFile(files, "core/mark.svg") // without it, pages have no icon
	index, err := template.ParseFS(files, "index.html")
	return layout{template: index, Assets: assets.prefix, Boot: template.JS(boot),
		Mark: template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(mark))}, err
}
