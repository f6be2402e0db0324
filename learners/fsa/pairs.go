package fsa

// pair is two numbers, usually states, that name one state of an on-demand acceptor.
type pair struct{ p, q State }

// pairTable is a [Table] for pairs. A slot holds its key, so a lookup costs one cache miss and not three.
type pairTable struct {
	budget *Budget
	pairs  []pair
	slots  []pairSlot
}

type pairSlot struct {
	pair
	next State // the pair's number plus one
}

func (t *pairTable) intern(p, q State) State {
	if 2*len(t.pairs) >= len(t.slots) {
		old := t.slots
		t.slots = Make[pairSlot](t.budget, max(16, 2*len(old)))
		for _, slot := range old {
			if slot.next != 0 {
				*t.slot(slot.pair) = slot
			}
		}
	}
	slot := t.slot(pair{p, q})
	if slot.next == 0 {
		t.pairs = Push(t.budget, t.pairs, pair{p, q})
		*slot = pairSlot{pair{p, q}, State(len(t.pairs))}
	}
	return slot.next - 1
}

// slot returns where key is or would go. It is placed by the hash's high bits, so that doubling the table reads and
// writes it in order.
func (t *pairTable) slot(key pair) *pairSlot {
	size := uint64(len(t.slots))
	hash := mix(0, uint64(key.p)<<32|uint64(key.q)) >> 32
	for i := hash * size >> 32; ; i = (i + 1) & (size - 1) {
		if slot := &t.slots[i]; slot.next == 0 || slot.pair == key {
			return slot
		}
	}
}
