package store

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/phonodb/phonodb/codec"
	"github.com/phonodb/phonodb/internal/outfile"
)

// Ledger returns the record of fed files.
func (tx *Tx) Ledger() (*codec.Ledger, error) {
	ledger := new(codec.Ledger)
	err := Get(tx, tx.Catalog.Lexicon.Ledger, ledger)
	ledger.Upgrade()
	moveHome(ledger, filepath.Dir(outfile.RealPath(tx.file.Path)))
	return ledger, err
}

// PutLedger stores the record of fed files.
func (tx *Tx) PutLedger(ledger *codec.Ledger) (err error) {
	tx.Catalog.Lexicon.Ledger, err = Put(tx, ledger)
	return err
}

// moveHome points the ledger's paths at the database's present folder, if it was moved or copied there with its files.
func moveHome(ledger *codec.Ledger, home string) {
	old := ledger.Home + string(filepath.Separator)
	hasMoved := ledger.Home != "" && ledger.Home != home
	ledger.Home = home
	if !hasMoved {
		return
	}
	paths := slices.DeleteFunc(ledger.Paths(), func(path *string) bool { return !strings.HasPrefix(*path, old) })
	moved := func(path *string) string { return filepath.Join(home, strings.TrimPrefix(*path, old)) }
	cameAlong := slices.ContainsFunc(paths, func(path *string) bool {
		_, err := os.Lstat(moved(path))
		return err == nil
	})
	for i := 0; cameAlong && i < len(paths); i++ {
		*paths[i] = moved(paths[i])
	}
}
