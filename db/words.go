package db

import (
	"fmt"
	"math/big"

	"github.com/phonodb/phonodb/db/internal/expr"
	"github.com/phonodb/phonodb/learners/fsa"
	"github.com/phonodb/phonodb/learners/phone"
)

// explore gives look a grammar's acceptor, which makes only the states that are asked for.
func (d *DB) explore(name string, look func(*fsa.Budget, fsa.Acceptor, *phone.Alphabet) error) error {
	s, nodes, err := d.snapshot(toExplore, name)
	if err != nil {
		return err
	}
	return d.within(name, adviseExploring, func(b *fsa.Budget) error {
		return look(b, s.Compiler(b, expr.Exploring).Term(expr.Term{Node: nodes[0]}), s.Working)
	})
}

// Words calls visit with each word of 1 to maxLength segments that a grammar accepts, shortest first and then by
// spelling, until visit fails. The bytes last until the next call.
func (d *DB) Words(name string, maxLength int, visit func(word []byte) error) error {
	if maxLength < 0 || maxLength > phone.MaxWordLength {
		return fmt.Errorf("--max-length %d: a word has 0 to %d segments", maxLength, phone.MaxWordLength)
	}
	return d.explore(name, func(b *fsa.Budget, a fsa.Acceptor, alphabet *phone.Alphabet) error {
		var text []byte
		for w := range fsa.Words(b, a, 1, maxLength) {
			text = alphabet.AppendWord(text[:0], w, " ")
			if err := visit(text); err != nil {
				return err
			}
		}
		return nil
	})
}

// CountWords returns how many words [DB.Words] would give, exactly and without listing them.
func (d *DB) CountWords(name string, maxLength int) (count *big.Int, err error) {
	if maxLength < 0 {
		return nil, fmt.Errorf("--max-length %d: it must not be negative", maxLength)
	}
	err = d.explore(name, func(b *fsa.Budget, a fsa.Acceptor, _ *phone.Alphabet) error {
		count = fsa.Count(b, a, maxLength)
		return nil
	})
	return count, err
}
