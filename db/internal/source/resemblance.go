package source

import (
	"bufio"
	"io"
	"math"
	"slices"

	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/internal/text"
)

// resemblance is how much a file has of the lines that were marked at the ends of a source.
type resemblance struct {
	// shared counts the distinct marked lines that the file has, and missing the others.
	shared, missing int
	// isClose is true if the file has more of them than another list of the same words would.
	isClose bool
}

const (
	// enoughLines is how many lines must agree before chance is out of the question.
	enoughLines = 8
	// An edit leaves closeShare of the marked lines, or half if they are very few.
	closeShare = 0.6
	fewLines   = 4
	// searchedBytes bounds the search for them.
	searchedBytes = 64 << 20
	// The ends of a document that is shorter than smallDocument are mostly the same in every such document.
	smallDocument = 16 << 10
)

// isStrong reports whether the file is surely an edited form of the source.
func (r resemblance) isStrong() bool { return r.isClose && r.shared >= enoughLines }

// resemblanceTo looks through the file for a source's marked lines: in their order or, as after sorting, each once.
func (f *File) resemblanceTo(s *codec.File) resemblance {
	if r, ok := f.resemblances[s.Source]; ok {
		return r
	}
	var r resemblance
	if !isDocument(s) || s.Position.Offset >= smallDocument {
		m := newMarks(s, f.Stamp.Size)
		lines := f.search(m, s.Position.Stated.Encoding)
		r = m.resemblance(lines <= 3*s.Lines()+markedLines)
	}
	f.resemblances = put(f.resemblances, s.Source, r)
	return r
}

func isDocument(s *codec.File) bool { return s.Position.Layout.Document != "" }

// marks are the marked lines of a source, and the runs of them, with how often a file has each.
type marks struct {
	lines map[uint32]int
	runs  map[uint64]int
	// run is the length of the runs: so long that a file of some size would not have one by chance.
	run int
}

func newMarks(s *codec.File, fileSize int64) *marks {
	last := slices.Clone(s.LastLines)
	slices.Reverse(last)
	ends := [][]uint32{s.FirstLines[min(s.Position.Layout.Preamble, len(s.FirstLines)):], last}
	const leastChance, mostChance, margin = 0.002, 0.99, 2
	chance := min(max(repetition(ends[0]), repetition(ends[1]), leastChance), mostChance)
	m := &marks{lines: map[uint32]int{}, runs: map[uint64]int{}}
	m.run = max(2, int(math.Ceil((math.Log(float64(fileSize+1))+margin)/-math.Log(chance))))
	for _, end := range ends {
		for i, line := range end {
			m.lines[line] = 0
			if i+m.run <= len(end) {
				m.runs[keyOf(end[i:i+m.run])] = 0
			}
		}
	}
	return m
}

// repetition returns the chance that two of some lines are the same.
func repetition(lines []uint32) float64 {
	same, seen := 0, map[uint32]int{}
	for _, line := range lines {
		same += seen[line]
		seen[line]++
	}
	return float64(2*same) / float64(max(1, len(lines)*(len(lines)-1)))
}

// search counts the marks in the file, and returns the number of its lines.
func (f *File) search(m *marks, encoding string) (lines int) {
	r, err := text.NewReader(f.NewReader(), encoding)
	if err != nil {
		return 0
	}
	var run []uint32
	for scanner := bufio.NewScanner(io.LimitReader(r, searchedBytes)); scanner.Scan(); lines++ {
		line := hashLine(scanner.Bytes())
		if _, marked := m.lines[line]; !marked {
			run = run[:0]
			continue
		}
		m.lines[line]++
		run = append(run[max(0, len(run)-m.run+1):], line)
		if _, marked := m.runs[keyOf(run)]; marked {
			m.runs[keyOf(run)]++
		}
	}
	return lines
}

func (m *marks) resemblance(isComparable bool) resemblance {
	shared, times := found(m.lines)
	share := closeShare
	if len(m.lines) <= fewLines {
		share = 0.5
	}
	// Another log of the same language has the same common words, but has them many times over.
	eachOnce := isComparable && shared > 0 && float64(shared) >= share*float64(len(m.lines)) && 2*times <= 3*shared
	runs, _ := found(m.runs)
	inOrder := len(m.runs) >= fewLines && float64(runs) >= closeShare*float64(len(m.runs))
	return resemblance{shared, len(m.lines) - shared, eachOnce || inOrder}
}

// found returns how many of some things were met, and how often in all.
func found[K comparable](counts map[K]int) (distinct, times int) {
	for _, n := range counts {
		distinct, times = distinct+min(n, 1), times+n
	}
	return distinct, times
}
