package server

import (
	"cmp"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"

	"hubbub/internal/account"
	"hubbub/server/httpx"
)

// The description is kept as a fragment per resource, and served as one document.
//
//go:embed openapi/*
var openAPIFragments embed.FS

// describe gives the OpenAPI description, in which each operation names the duties that its rule admits.
func (s *Server) describe() (json.RawMessage, error) {
	names, err := fs.Glob(openAPIFragments, "openapi/*")
	if err != nil {
		return nil, err
	}
	document := httpx.Object{}
	for _, name := range names {
		text, err := openAPIFragments.ReadFile(name)
		if err == nil {
			err = addFragment(document, string(text))
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	for path, item := range document["paths"].(httpx.Object) {
		for method, part := range item.(httpx.Object) {
			name, _ := s.api.RuleName(strings.ToUpper(method), path)
			if rules := s.api.Rules[name]; len(rules) > 0 {
				part.(httpx.Object)["x-duties"] = slices.DeleteFunc(slices.Clone(account.Duties), func(duty account.Duty) bool {
					return !slices.Contains(rules[0].Duties, duty)
				})
			}
		}
	}
	return json.Marshal(document)
}

// eventKinds spell a fragment whose paths begin /KIND/, and whose operation ids have the word Kind.
var eventKinds = []*strings.Replacer{
	strings.NewReplacer("KIND", "contests", "Kind", "Contest"), strings.NewReplacer("KIND", "rushes", "Kind", "Rush"),
	strings.NewReplacer("KIND", "rooms", "Kind", "Room"),
}

func addFragment(document httpx.Object, text string) error {
	if strings.Contains(text, "\n  /KIND/") {
		var err error
		for _, kind := range eventKinds {
			err = cmp.Or(err, addFragment(document, kind.Replace(text)))
		}
		return err
	}
	var fragment httpx.Object
	if err := yaml.Unmarshal([]byte(text), &fragment); err != nil {
		return err
	}
	return merge(document, fragment)
}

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
