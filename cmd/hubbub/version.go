package main

import (
	"runtime"
	"runtime/debug"
)

// release is set by the linker in the archives of "make dist".
var release string

func version() string {
	if release != "" {
		return release
	}
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" && build.Main.Version != "(devel)" {
		return build.Main.Version
	}
	return "development"
}

type versionCommand struct{}

func (versionCommand) Run(t terminal) error {
	t.say("hubbub %s (%s, %s/%s)", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return nil
}
