package web

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"path"
	"regexp"
)

const assetRoot = "/assets/"

// The system's own table is not asked: on Windows it may call a script plain text.
var contentTypes = map[string]string{
	".js":  "text/javascript; charset=utf-8",
	".css": "text/css; charset=utf-8",
	".svg": "image/svg+xml",
	".png": "image/png",
}

// assets are served under a prefix that hashes them all, so they can be cached for good and still
// import each other by relative paths.
type assets struct {
	prefix string
	byName map[string]*resource
	// Every page needs the same core modules, so each one's imports are looked for once.
	imports map[string][]string
}

func readAssets(files fs.FS) (*assets, error) {
	byName, imports := map[string]*resource{}, map[string][]string{}
	version := sha256.New()
	err := fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		extension := path.Ext(name)
		if err != nil || contentTypes[extension] == "" {
			return err
		}
		body, err := fs.ReadFile(files, name)
		if err == nil && extension == ".css" {
			body, err = withImports(files, path.Dir(name), body)
		}
		if err != nil {
			return err
		}
		if extension == ".js" || extension == ".css" {
			body = withoutComments(body)
		}
		if extension == ".js" {
			imports[name] = importsOf(name, body)
		}
		byName[name] = newResource(contentTypes[extension], body)
		version.Write([]byte(name + byName[name].etag))
		return nil
	})
	return &assets{prefix: fmt.Sprintf("%s%x/", assetRoot, version.Sum(nil)[:6]), byName: byName, imports: imports}, err
}

// Only a sheet of the same folder is matched, since its relative addresses stay right.
var styleImport = regexp.MustCompile(`(?m)^@import "([^"/]+)";`)

// withImports puts each imported sheet in the place of its @import, to spare a round trip.
func withImports(files fs.FS, folder string, sheet []byte) ([]byte, error) {
	for _, match := range styleImport.FindAllSubmatch(sheet, -1) {
		part, err := fs.ReadFile(files, path.Join(folder, string(match[1])))
		if err != nil {
			return nil, err
		}
		sheet = bytes.Replace(sheet, match[0], part, 1)
	}
	return sheet, nil
}

// Matches comments that begin a line, inline JSDoc tags, and indentation.
var comments = regexp.MustCompile(`(?m)^[ \t]*(?:/\*(?s:.*?)\*/|//.*)|/\*\* @.*?\*/|^[ \t]+`)

// withoutComments saves a third of the compressed size. Lines keep their numbers, so that a
// browser's stack trace points into the source. A string that spans lines would be changed too.
func withoutComments(source []byte) []byte {
	newline := []byte("\n")
	return comments.ReplaceAllFunc(source, func(comment []byte) []byte {
		return bytes.Repeat(newline, bytes.Count(comment, newline))
	})
}

var staticImport = regexp.MustCompile(`(?m)^(?:import|export|\})[^"\n]* from "(\.[^"]+)";`)

func importsOf(name string, source []byte) (modules []string) {
	for _, match := range staticImport.FindAllSubmatch(source, -1) {
		modules = append(modules, path.Join(path.Dir(name), string(match[1])))
	}
	return modules
}

// imported lists the modules named and all that they import, each once.
func (a *assets) imported(modules ...string) ([]string, error) {
	var all []string
	seen := map[string]bool{}
	for ; len(modules) > 0; modules = modules[1:] {
		name := modules[0]
		if seen[name] {
			continue
		}
		if a.byName[name] == nil {
			return nil, fmt.Errorf("%s is imported but does not exist", name)
		}
		seen[name] = true
		all = append(all, name)
		modules = append(modules, a.imports[name]...)
	}
	return all, nil
}
