//go:build !linux

package testkit

import (
	"errors"
	"testing"
)

var errNoDisk = errors.New("only Linux has user namespaces")

// RunAgainWithOwnMounts needs Linux.
func RunAgainWithOwnMounts(*testing.T, ...string) (ran bool) { return false }

// A Disk needs Linux.
type Disk struct{ Dir string }

// NewDisk always fails.
func NewDisk(testing.TB) (*Disk, error) { return nil, errNoDisk }

// Fill always fails.
func (*Disk) Fill() error { return errNoDisk }

// MakeRoom always fails.
func (*Disk) MakeRoom() error { return errNoDisk }
