package learners

import (
	"slices"

	"github.com/phonodb/phonodb/internal/constraint"
	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
)

// Bans is a grammar that lists what is forbidden, where an [Extension] lists what is allowed.
// The learners that tolerate exceptions give one.
type Bans struct {
	Banned []constraint.Constraint `msgpack:"banned"`
	// Names, if there are any, are what objections call the constraints.
	Names []string `msgpack:"names"`
}

// Judge implements [Learner].
func (g *Bans) Judge(labels int) Judge {
	match := constraint.Compile(g.Banned, labels).Matcher()
	complaints := make([]string, len(g.Banned))
	for i := range complaints {
		complaints[i] = "bans "
		if g.Names != nil {
			complaints[i] = g.Names[i] + " bans "
		}
	}
	var objection Objection
	return func(w phone.Word) *Objection {
		broken, culprits := match(w)
		if broken < 0 {
			return nil
		}
		objection = Objection{Complaint: complaints[broken], Factor: culprits}
		c := g.Banned[broken]
		if !c.Gapped && len(c.Tier) == 0 {
			objection.Adjacent = len(culprits)
		}
		if g.Names == nil { // A name has the tier in it.
			objection.Tier = c.Tier
		} else if len(c.Tier) > 0 && slices.Equal(culprits, phone.Word{phone.Edge, phone.Edge}) {
			objection.Complaint, objection.Factor = g.Names[broken]+": the word has none of those", nil
		}
		return &objection
	}
}

// Acceptor implements [Learner].
func (g *Bans) Acceptor(b *fsa.Budget, labels int) fsa.Acceptor {
	return constraint.Compile(g.Banned, labels).Acceptor(b)
}

func (g *Bans) mirrored(b *fsa.Budget, labels int) fsa.Acceptor {
	var mirror Bans
	for _, c := range g.Banned {
		mirror.Banned = append(mirror.Banned, c.Mirror())
	}
	return mirror.Acceptor(b, labels)
}

// Size implements [Learner].
func (g *Bans) Size() Size { return Size{len(g.Banned), "bans"} }

func (g *Bans) violations(w phone.Word) (n float64) {
	for _, c := range g.Banned {
		n += c.Occurrences(w)
	}
	return n
}

func (g *Bans) tolerates() bool { return true }

// tolerates reports whether a learner may reject words that it has seen.
func tolerates(learner Learner) bool {
	tolerant, ok := learner.(interface{ tolerates() bool })
	return ok && tolerant.tolerates()
}
