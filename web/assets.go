package web

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
)

const assetRoot = "/assets/"

// sdkRoot is an address that never changes, since other sites' pages import from it.
const sdkRoot = "/sdk/"

// sdkModule is built alone, with all that it imports.
const sdkModule = "sdk/hubbub.js"

// sdkTypes are served beside it, under the names that TypeScript looks for.
var sdkTypes = map[string]string{"sdk/hubbub.d.ts": "sdk/types.d.ts", "sdk/schema.d.ts": "sdk/schema.d.ts"}

// The system's own table is not asked: on Windows it may call a script plain text.
var contentTypes = map[string]string{
	".js":  "text/javascript; charset=utf-8",
	".ts":  "application/typescript; charset=utf-8",
	".css": "text/css; charset=utf-8",
	".map": "application/json",
	".svg": "image/svg+xml",
	".png": "image/png",
}

// assets are served under a prefix that hashes them all, so they can be cached for good and still
// find each other by relative paths.
type assets struct {
	prefix string
	byName map[string]*resource
}

func buildAssets(files fs.FS, language string) (*assets, error) {
	var names []string
	err := fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		if strings.Contains(name, "/") {
			names = append(names, name)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	bodies, err := bundle(files, names, language)
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		if strings.HasPrefix(contentTypes[path.Ext(name)], "image/") {
			if bodies[name], err = fs.ReadFile(files, name); err != nil {
				return nil, err
			}
		}
	}
	for served, source := range sdkTypes {
		if body, err := fs.ReadFile(files, source); err == nil {
			bodies[served] = body
		}
	}
	byName, version := map[string]*resource{}, sha256.New()
	for _, name := range slices.Sorted(maps.Keys(bodies)) {
		byName[name] = newResource(contentTypes[path.Ext(name)], bodies[name])
		version.Write([]byte(name + byName[name].etag))
	}
	return &assets{prefix: fmt.Sprintf("%s%s%x/", assetRoot, language, version.Sum(nil)[:6]), byName: byName}, nil
}
