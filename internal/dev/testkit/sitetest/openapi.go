package sitetest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"github.com/getkin/kin-openapi/openapi3"

	"hubbub/internal/client"
)

// The description is the same on every site, so a test binary reads it once.
var described struct {
	once     sync.Once
	document *openapi3.T
	routes   *http.ServeMux
	err      error
}

// Description is the OpenAPI document that a site serves.
func Description(ctx context.Context, c client.Client) (*openapi3.T, error) {
	described.once.Do(func() {
		var text json.RawMessage
		if described.err = (client.Client{URL: c.URL, HTTP: c.HTTP}).Call(ctx, http.MethodGet, "/openapi.json", nil, &text); described.err != nil {
			return
		}
		if described.document, described.err = openapi3.NewLoader().LoadFromData(text); described.err != nil {
			return
		}
		described.routes = http.NewServeMux()
		for path, item := range described.document.Paths.Map() {
			for method := range item.Operations() {
				described.routes.Handle(method+" "+path, http.NotFoundHandler())
			}
		}
	})
	return described.document, described.err
}

// conforms checks an answer's status, media type and JSON against its operation.
func conforms(ctx context.Context, c client.Client, method, target string, response client.Response) error {
	document, err := Description(ctx, c)
	if err != nil {
		return err
	}
	answer := document.Components.Responses["Error"]
	if response.Status < http.StatusBadRequest && method != http.MethodOptions {
		path, _, _ := strings.Cut(target, "?")
		_, pattern := described.routes.Handler(&http.Request{Method: method, URL: &url.URL{Path: path}})
		if pattern == "" {
			return errors.New("the description has no such operation")
		}
		operation := document.Paths.Value(strings.TrimPrefix(pattern, method+" ")).GetOperation(method)
		if answer = operation.Responses.Status(response.Status); answer == nil {
			return fmt.Errorf("the description has no status %d", response.Status)
		}
	}
	if len(response.Body) == 0 {
		return nil
	}
	mediaType, _, _ := mime.ParseMediaType(response.Header.Get("Content-Type"))
	content := answer.Value.Content.Get(mediaType)
	if content == nil {
		return fmt.Errorf("the description has no answer of type %q", mediaType)
	}
	if mediaType != "application/json" {
		return nil
	}
	var value any
	if err := json.Unmarshal(response.Body, &value); err != nil {
		return err
	}
	return content.Schema.Value.VisitJSON(value)
}
