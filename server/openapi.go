package server

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"sync"

	"github.com/goccy/go-yaml"

	"hubbub/server/httpx"
)

// The description is kept as a fragment per resource, and served as one document.
//
//go:embed openapi/*
var openAPIFragments embed.FS

var openAPI = sync.OnceValues(func() (json.RawMessage, error) {
	names, err := fs.Glob(openAPIFragments, "openapi/*")
	if err != nil {
		return nil, err
	}
	document := httpx.Object{}
	for _, name := range names {
		var fragment httpx.Object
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

func merge(into, from httpx.Object) error {
	for name, value := range from {
		if into[name] == nil {
			into[name] = value
			continue
		}
		existing, both := into[name].(httpx.Object)
		more, _ := value.(httpx.Object)
		if !both || more == nil {
			return fmt.Errorf("%s is defined twice", name)
		}
		if err := merge(existing, more); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}
