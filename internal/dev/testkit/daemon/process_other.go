//go:build !linux

package daemon

import "os/exec"

func tieToParent(*exec.Cmd) {}

func reserve(int) bool { return true }

func dropRoot(*exec.Cmd) error { return nil }
