package web

import (
	"fmt"
	"strings"
	"testing"
)

func TestAShellIsRenderedOnceAndOnlySoManyAreKept(t *testing.T) {
	shells := smallClient(t, nil).shells
	render := func(url string) *resource {
		rendered, err := shells.render(shell{Head: Head{URL: url}})
		if err != nil {
			t.Fatal(err)
		}
		return rendered
	}
	if first := render("/a"); first != render("/a") || first.etag == render("/b").etag {
		t.Error("a shell must be kept, and differ from another page's")
	}
	long := strings.Repeat("1", maxKeptShellBytes)
	if first := render(long); first == render(long) {
		t.Error("an outsize shell was kept")
	}
	for i := range maxKeptShells {
		render(fmt.Sprint(i))
	}
	if len(shells.kept) > maxKeptShells {
		t.Errorf("%d shells are kept", len(shells.kept))
	}
}
