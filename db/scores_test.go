package db_test

import (
	"context"
	"errors"
	"io"
	"math"
	"strings"
	"sync"
	"testing"

	"github.com/phonodb/phonodb/db"
	"github.com/phonodb/phonodb/learners"
)

func navajoScorer(t *testing.T, o db.ScoreOptions) *db.Scorer {
	d := fresh(t)
	must(feedFile(t, d, "../fixtures/navajo/words.txt"))
	must(d.Learn(must(learners.NewSpec("wordlike")), nil, db.Naming{}))
	return must(d.ScorerWith("wordlike", o))
}

func TestConcurrentRatings(t *testing.T) {
	scorer := navajoScorer(t, db.ScoreOptions{Under: 1})
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			good, bad := must(scorer.Rate("sadoz")), must(scorer.Rate("sadoʒ"))
			if !good.Accepted || good.Percentile < 10 || good.Reason != "" || math.Abs(6*good.PerSegment-good.Score) > 1e-9 {
				t.Errorf("sadoz is rated %+v", good)
			}
			if bad.Accepted || bad.Percentile >= 1 || bad.Position != 5 || !strings.HasPrefix(bad.Reason, "ʒ is unlikely after d o") {
				t.Errorf("sadoʒ is rated %+v", bad)
			}
		})
	}
	group.Wait()
}

func TestScoringLinesEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	lines, writer := io.Pipe()
	defer writer.Close()
	go io.WriteString(writer, "sadoz\n")
	totals, err := navajoScorer(t, db.ScoreOptions{}).ScoreLines(ctx, db.Stream(lines, "a pipe"), io.Discard,
		func(dst []byte, _ *db.Answer) []byte {
			cancel()
			return dst
		})
	if !errors.Is(err, context.Canceled) || totals.Words != 1 {
		t.Errorf("it ends with %+v and %v", totals, err)
	}
}
