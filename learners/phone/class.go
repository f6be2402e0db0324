package phone

// Class is a set of segments, in increasing order. In a constraint it may end with [Edge].
type Class = []Segment
