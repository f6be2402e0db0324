package gaps

// factorIndex numbers factors of one length. Where few are possible it has a place for each, which is several times
// faster than a map.
type factorIndex struct {
	length, symbols int
	places          []int32 // each factor's number plus one
	numbers         map[factor]int32
}

// mostPlaces keeps the places within 2 MB, which is enough for the trigrams of 79 segments.
const mostPlaces = 1 << 19

// newFactorIndex returns an empty index for factors over so many symbols, of which one is the word's edge.
func newFactorIndex(symbols, length int) *factorIndex {
	possible := 1
	for range length {
		possible *= symbols
		if possible > mostPlaces {
			return &factorIndex{numbers: map[factor]int32{}}
		}
	}
	return &factorIndex{length: length, symbols: symbols, places: make([]int32, possible)}
}

func (x *factorIndex) place(f factor) *int32 {
	at := 0
	for _, s := range f[:x.length] {
		at = at*x.symbols + min(int(s), x.symbols-1) // The edge is the last symbol.
	}
	return &x.places[at]
}

func (x *factorIndex) get(f factor) (number int32, found bool) {
	if x.places == nil {
		number, found = x.numbers[f]
		return number, found
	}
	number = *x.place(f) - 1
	return number, number >= 0
}

func (x *factorIndex) set(f factor, number int32) {
	if x.places == nil {
		x.numbers[f] = number
	} else {
		*x.place(f) = number + 1
	}
}
