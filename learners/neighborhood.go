package learners

// newNeighborhood returns the learner that merges the states with the same neighborhood: the same incoming paths of up
// to j segments, the same outgoing paths of up to k, and alike in being final and in being the start. It does so in
// the prefix tree, in the suffix tree, or in both (Heinz 2007, Algorithms 5 and 6).
func newNeighborhood(s Spec) Learner {
	like, learner := likeness{in: s.J, out: s.K, final: true, start: true}, &Merging{}
	if s.Direction != "backward" {
		learner.merges = append(learner.merges, like.merge(false))
	}
	if s.Direction != "forward" {
		learner.merges = append(learner.merges, like.merge(true))
	}
	return learner
}
