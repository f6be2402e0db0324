package phone

import (
	"errors"
	"slices"
)

type stressLevel uint8

const (
	unmarked stressLevel = iota
	unstressed
	secondaryStress
	primaryStress
)

// digit numbers the levels as Heinz 2007 does: 0 none, 1 secondary, 2 primary.
func (l stressLevel) digit() string { return [...]string{"0", "0", "1", "2"}[l] }

var errNoStress = errors.New("no segment is marked for stress; mark it as the IPA does (ˈa, ˌa) or ARPAbet (AH1, AH2)")

// stressOf reads the stress of s from its spelling, or else from a table that has a feature for it.
func (f *Features) stressOf(s Segment) stressLevel {
	switch {
	case f.sounds[s].stress != unmarked || f.valueOf(s, "stress") != Plus:
		return f.sounds[s].stress
	case f.valueOf(s, "primary") == Minus:
		return secondaryStress
	}
	return primaryStress
}

// StressLabels labels each nucleus 0 (no stress), 1 (secondary) or 2 (primary), and hides all else.
// It refuses an alphabet in which no nucleus is marked for stress.
func (f *Features) StressLabels() ([]string, error) {
	isMarked := func(s Segment) bool { return f.IsVowel(s) && f.stressOf(s) != unmarked }
	if !slices.ContainsFunc(f.everySegment(), isMarked) {
		return nil, errNoStress
	}
	labels := make([]string, len(f.rows))
	for _, s := range f.everySegment() {
		if f.IsVowel(s) {
			labels[s] = f.stressOf(s).digit()
		}
	}
	return labels, nil
}
