package server

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"strings"

	"github.com/goccy/go-yaml"

	"hubbub/server/httpx"
)

// The description is kept as a fragment per resource, and served as one document.
//
//go:embed openapi/*
var openAPIFragments embed.FS

func openAPI() (httpx.Object, error) {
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
	return document, nil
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
