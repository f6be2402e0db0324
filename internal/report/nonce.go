package report

import (
	"slices"
	"strings"

	"github.com/phonodb/phonodb/learners/phone"
)

// OfferNonces takes the first of some spaced words that break none of the page's findings.
func (p *Page) OfferNonces(words []string) {
	allows := p.Sketch.Allows(p.alphabet.Len())
	for _, spaced := range words {
		var w phone.Word
		for name := range strings.FieldsSeq(spaced) {
			s, _ := p.alphabet.Lookup(name)
			w = append(w, s)
		}
		// Through a view, the findings are not about these segments.
		if len(p.Nonces) < mostNonces && (p.View != "" || allows(w) && p.isStressed(w)) {
			p.Nonces = append(p.Nonces, spaced)
		}
	}
}

// isStressed reports whether a word has a main stress, or need not have one.
func (p *Page) isStressed(w phone.Word) bool {
	const nearlyAll = 10
	if p.Stress == nil || p.features.CheckStress() != nil || nearlyAll*p.Stress.Unstressed > p.Stress.Words {
		return true
	}
	return slices.ContainsFunc(w, func(s phone.Segment) bool { return p.features.Sound(s).Stress == phone.PrimaryStress })
}
