package gaps

import (
	"slices"

	"github.com/phonodb/phonodb/internal/constraint"
	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
)

// Options adjust what [Find] lists.
type Options struct {
	// Under adds what the lexicon has less than this share of its expected count, pooled by class.
	Under float64
	// Tolerance lists what [Bans] bans, instead of what the lexicon lacks.
	Tolerance float64
	// Ungrouped lists factors one by one.
	Ungrouped bool
	// EmptyWord lists the lack of the empty word, *# #, which is a finding only if a view can hide a whole word.
	EmptyWord bool
}

// Find returns what a learner of the given shape forbids, shortest first. It lists only the shortest factors,
// those that contain no other forbidden one, in groups of natural classes that cover all of them and nothing else.
// It refuses factors longer than 8, and more than 2 million possible factors of one length.
func Find(b *fsa.Budget, l *phone.Lexicon, f *phone.Features, shape Shape, o Options) ([]constraint.Finding, error) {
	classes, listed := newClassTable(l.Alphabet, f, true), newClassTable(l.Alphabet, f, !o.Ungrouped)
	var findings []constraint.Finding
	err := survey(b, l, shape, o.Tolerance, func(t *factorCounts, cells []cell) []group {
		if !o.EmptyWord && t.length == 2 {
			cells = slices.DeleteFunc(cells, func(c cell) bool { return !c.attested && c.factor == emptyWord })
		}
		var banned, rare []group
		if o.Tolerance > 0 {
			banned = findGroups(cells, t.length, classes, tolerating(o.Tolerance))
		}
		forbidden := banned
		if o.Tolerance <= 0 {
			forbidden = findGroups(cells, t.length, listed, among(func(c *cell) bool { return !c.attested }))
		} else if o.Ungrouped {
			forbidden = findGroups(cells, t.length, listed, among(covering(banned)))
		}
		if o.Under > 0 {
			rare = findGroups(cells, t.length, listed, rarerThan(o.Under, covering(banned)))
		}
		for i, g := range slices.Concat(forbidden, rare) {
			finding := t.finding(g)
			finding.Enforced = i < len(forbidden)
			findings = append(findings, finding)
		}
		return banned
	})
	return findings, err
}

// Bans returns the constraints of a learner that tolerates exceptions, shortest first. A factor is banned if the
// lexicon has it less than the given share of its expected count, alone or pooled with others by natural class, and
// chance is an unlikely reason. The shape must be [NGrams] or [Subsequences]. It refuses factors longer than 8, and a
// lexicon with more than 2 million factors of one length.
func Bans(
	b *fsa.Budget, l *phone.Lexicon, f *phone.Features, shape Shape, tolerance float64,
) ([]constraint.Constraint, error) {
	classes := newClassTable(l.Alphabet, f, true)
	var bans []constraint.Constraint
	err := survey(b, l, shape, tolerance, func(t *factorCounts, cells []cell) []group {
		banned := findGroups(cells, t.length, classes, tolerating(tolerance))
		for _, g := range banned {
			bans = append(bans, t.constraint(g.classes))
		}
		return banned
	})
	return bans, err
}

var emptyWord = factor{phone.Edge, phone.Edge}

// survey shows judge the cells of each length in turn, less those that contain a group that it returned before.
func survey(
	b *fsa.Budget, l *phone.Lexicon, shape Shape, tolerance float64, judge func(*factorCounts, []cell) []group,
) error {
	layouts, err := shape.layouts()
	if err != nil || shape.length < 2 {
		return err
	}
	shorter, err := count(b, l, layout{spacing: gapped, length: 1})
	if err != nil {
		return err
	}
	var ruledOut map[factor]bool
	var parts []factor
	for _, y := range layouts {
		t, err := count(b, l, y)
		if err != nil {
			return err
		}
		c := newChance(t)
		cells, err := c.cells(shorter, tolerance > 0)
		if err != nil {
			return err
		}
		if tolerance > 0 && y.length == 2 {
			c.discountBanned(cells, tolerance)
		}
		next := make(map[factor]bool)
		if len(ruledOut) > 0 {
			cells = slices.DeleteFunc(cells, func(c cell) bool {
				parts = y.parts(parts[:0], c.factor)
				if slices.ContainsFunc(parts, func(part factor) bool { return ruledOut[part] }) {
					next[c.factor] = true
				}
				return next[c.factor]
			})
		}
		for _, g := range judge(t, cells) {
			for _, c := range g.cells {
				next[c.factor] = true
			}
		}
		shorter.release()
		shorter, ruledOut = t, next
	}
	shorter.release()
	return nil
}
