//go:build !linux

package fsa

import "unsafe"

func preferHugePages(unsafe.Pointer, int) {}
