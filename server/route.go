package server

import (
	"net/http"
	"regexp"

	"github.com/gin-gonic/gin"

	"hubbub/internal/fault"
)

const apiPrefix = "/api/v1"

var errNoRoute = fault.NotFound("not_found", "The API has nothing at this address. See /api/v1/openapi.json.")

// A route is one operation of the API.
type route struct {
	method string
	// path follows /api/v1, with parameters in braces as OpenAPI writes them.
	path   string
	access access
	handle func(c *call) error
	// slow gives an import, upload or export more time, and lets fewer run at once.
	slow bool
	// again, if set, answers a repeat whose first try ended the caller's access.
	again *repeater
}

func get(path string, a access, handle func(*call) error) route {
	return route{method: http.MethodGet, path: path, access: a, handle: handle}
}

func post(path string, a access, handle func(*call) error) route {
	return route{method: http.MethodPost, path: path, access: a, handle: handle}
}

func put(path string, a access, handle func(*call) error) route {
	return route{method: http.MethodPut, path: path, access: a, handle: handle}
}

func patch(path string, a access, handle func(*call) error) route {
	return route{method: http.MethodPatch, path: path, access: a, handle: handle}
}

func remove(path string, a access, handle func(*call) error) route {
	return route{method: http.MethodDelete, path: path, access: a, handle: handle}
}

func slow(r route) route {
	r.slow = true
	return r
}

var pathParameter = regexp.MustCompile(`\{(\w+)\}`)

func (s *Server) router() http.Handler {
	gin.SetMode(gin.ReleaseMode)
	engine := gin.New()
	engine.HandleMethodNotAllowed, engine.RedirectTrailingSlash = true, false
	engine.NoRoute(s.handler(route{access: anyone, handle: func(*call) error { return errNoRoute }}))
	engine.NoMethod(s.handler(route{access: anyone, handle: s.origins.preflightOrRefuse}))
	engine.Match([]string{http.MethodGet, http.MethodHead}, "/healthz", func(c *gin.Context) { c.String(http.StatusOK, "ok\n") })
	engine.Match([]string{http.MethodGet, http.MethodHead}, "/readyz", s.handler(get("", anyone, s.ready)))
	for _, f := range s.features {
		for _, r := range f.routes {
			engine.Handle(r.method, apiPrefix+pathParameter.ReplaceAllString(r.path, ":$1"), s.handler(r))
		}
	}
	return engine
}
