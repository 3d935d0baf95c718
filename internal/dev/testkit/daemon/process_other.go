//go:build !linux

package daemon

import "os/exec"

func tieToParent(*exec.Cmd) {}

func dropRoot(*exec.Cmd) error { return nil }
