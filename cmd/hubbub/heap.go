package main

import "runtime"

// raiseHeapFloor makes collections rarer until release is called. Under a crowd's requests a small
// heap is collected dozens of times a second, each time with every connection's stack. The block
// counts as live, but is never touched and so takes no memory itself.
func raiseHeapFloor() (release func()) {
	block := make([]byte, 16<<20)
	return func() { runtime.KeepAlive(block) }
}
