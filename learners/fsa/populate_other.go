//go:build !linux

package fsa

import "unsafe"

func populate(unsafe.Pointer, int) {}
