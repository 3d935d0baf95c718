package server

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"sync"

	"github.com/goccy/go-yaml"
)

// The description is kept as a fragment per resource, and served as one document.
//
//go:embed openapi/*.yaml
var openAPIFragments embed.FS

var openAPI = sync.OnceValues(func() (json.RawMessage, error) {
	names, err := fs.Glob(openAPIFragments, "openapi/*.yaml")
	if err != nil {
		return nil, err
	}
	document := object{}
	for _, name := range names {
		var fragment object
		text, err := openAPIFragments.ReadFile(name)
		if err == nil {
			err = yaml.Unmarshal(text, &fragment)
		}
		if err == nil {
			err = merge(document, fragment)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return json.Marshal(document)
})

func merge(into, from object) error {
	for name, value := range from {
		if into[name] == nil {
			into[name] = value
			continue
		}
		existing, both := into[name].(object)
		more, _ := value.(object)
		if !both || more == nil {
			return fmt.Errorf("%s is defined twice", name)
		}
		if err := merge(existing, more); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

func serveOpenAPI(c *call) error { return c.ok(openAPI()) }
