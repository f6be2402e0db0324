package db

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/phonodb/phonodb/db/internal/expr"
	"github.com/phonodb/phonodb/learners"
	"github.com/phonodb/phonodb/learners/constraint"
	"github.com/phonodb/phonodb/learners/gaps"
)

// Constraints lists what a grammar forbids, most surprising first, with observed and expected counts from the lexicon.
// The grammar must be a learner that has factors, or an intersection of them.
func (d *DB) Constraints(name string, listing learners.Listing) ([]constraint.Finding, error) {
	s, nodes, err := d.snapshot(expr.Need{Words: true}, name)
	if err != nil {
		return nil, err
	}
	if listing.Features, err = s.Table(s.Features); err != nil {
		return nil, err
	}
	terms, err := learnerTerms(s, nodes[0], learners.ErrNoConstraints)
	var all []constraint.Finding
	for i := 0; i < len(terms) && err == nil; i++ {
		var findings []constraint.Finding
		listing.Backward = terms[i].Backward
		findings, err = s.Model(terms[i].Node).Constraints(evidenceFor(s, terms[i].Node), listing)
		all = append(all, findings...)
	}
	if errors.Is(err, learners.ErrNoConstraints) || errors.Is(err, learners.ErrNoLexicon) {
		return nil, fmt.Errorf("%s %w", name, err)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if len(terms) > 1 && !listing.Allowed {
		slices.SortStableFunc(all, func(x, y constraint.Finding) int {
			return cmp.Compare(gaps.Surprise(y.Observed, y.Expected), gaps.Surprise(x.Observed, x.Expected))
		})
	}
	return all, nil
}
