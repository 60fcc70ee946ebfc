//go:build !unix

package main

// dieOfInterrupt does nothing here, where the shell gets Ctrl-C too and acts on it.
func dieOfInterrupt() {}
