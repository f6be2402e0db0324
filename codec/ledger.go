package codec

import "slices"

// Ledger records where the words came from, so that none is counted twice.
type Ledger struct {
	Files  []File  `msgpack:"files"`
	Shards []Shard `msgpack:"shards"`
	// Logs are the files that have been followed by name.
	Logs []Log `msgpack:"logs,omitempty"`
	// Home is the folder that the database was in, so that files which move with it can be found.
	Home string `msgpack:"home,omitempty"`
}

// File is a source of words: a named file that has been fed. Format 1 has the fields up to Repeating.
type File struct {
	// Source marks the entries of its whole lines in the runs.
	Source Source `msgpack:"source"`
	// Path is where it was last seen.
	Path string `msgpack:"path"`
	// Size is its size on disk when it was last opened, and Opening the checksum of its first 4 KiB.
	Size    int64  `msgpack:"size"`
	Opening uint64 `msgpack:"opening"`
	// Position is the place after the last whole line that was read.
	Position Position `msgpack:"position"`
	// Repeating is true while it is being fed again on purpose.
	Repeating bool `msgpack:"repeating"`
	// Altered is true if its entries are not those of one reading: it was fed again, or some of its words were forgotten.
	Altered bool `msgpack:"altered,omitempty"`

	// Tail is a last line that had no line end. Earlier marks the entries of such lines from before it was fed again.
	Tail    *Tail    `msgpack:"tail,omitempty"`
	Earlier []Source `msgpack:"earlier,omitempty"`
	// Words is the number of words that its whole lines gave, whatever their counts.
	Words int64 `msgpack:"words,omitempty"`
	Stamp Stamp `msgpack:"stamp,omitempty"`
	// FirstLines and LastLines are hashes of the lines at its ends, from the end inward.
	FirstLines LineHashes `msgpack:"first_lines,omitempty"`
	LastLines  LineHashes `msgpack:"last_lines,omitempty"`
	// FirstPath is the path under which it was first fed.
	FirstPath string `msgpack:"first_path,omitempty"`
	// Link is the path of the symbolic link through which it was fed, if it was.
	Link string `msgpack:"link,omitempty"`
	// Readings are the options with which it was read before it was fed again with others.
	Readings []InputOptions `msgpack:"readings,omitempty"`
	// Untallied is true if format 1 read some of it, which recorded neither its words nor whether it was fed again.
	Untallied bool `msgpack:"untallied,omitempty"`
	// Displaced is true once another file has its path.
	Displaced bool `msgpack:"displaced,omitempty"`
	// Outrun is true of a log whose copy was made before its last lines were written and read.
	Outrun bool `msgpack:"outrun,omitempty"`
	// Piped is true of a compressed stream, whose words are kept apart in case it fails its checksum.
	Piped bool `msgpack:"piped,omitempty"`
	// Via is the origin of the shard that it was merged with, if it was.
	Via uint64 `msgpack:"via,omitempty"`
}

// LineHashes holds 32 bits of the checksum of each of some lines.
type LineHashes []uint32

// Tail is a last line without a line end. Its words are kept apart, so that they can be replaced if it grows.
type Tail struct {
	Source Source `msgpack:"source"`
	Words  int64  `msgpack:"words"`
	// Extent is the text up to its end.
	Extent Extent `msgpack:"extent"`
}

// Extent is the length and the checksum of the beginning of a decoded text.
type Extent struct {
	Length int64  `msgpack:"length"`
	Sum    uint64 `msgpack:"sum"`
}

// Stamp is what the file system says of a file.
type Stamp struct {
	Size int64 `msgpack:"size"`
	// Modified is in nanoseconds since 1970.
	Modified int64 `msgpack:"modified"`
	// Identity stays the same when the file is renamed or written to. It is 0 where the system cannot tell.
	Identity uint64 `msgpack:"identity"`
}

// Extent returns all the text that has been read.
func (f *File) Extent() Extent {
	if f.Tail != nil {
		return f.Tail.Extent
	}
	return Extent{f.Position.Offset, f.Position.Sum}
}

// Lines returns the number of lines that have been read.
func (f *File) Lines() int {
	if f.Tail != nil && f.Position.Layout.Format != "text" {
		return f.Position.Line + 1
	}
	return f.Position.Line
}

// Sources returns the marks of all its entries.
func (f *File) Sources() []Source {
	sources := append([]Source{f.Source}, f.Earlier...)
	if f.Tail != nil {
		sources = append(sources, f.Tail.Source)
	}
	return sources
}

// Renumbered returns a copy with other marks.
func (f File) Renumbered(to func(Source) Source) File {
	f.Source, f.Earlier = to(f.Source), slices.Clone(f.Earlier)
	for i, source := range f.Earlier {
		f.Earlier[i] = to(source)
	}
	if f.Tail != nil {
		f.Tail = &Tail{to(f.Tail.Source), f.Tail.Words, f.Tail.Extent}
	}
	return f
}

// Shard is another database's lexicon, as it was when it was merged. Format 1 has only the first two fields.
type Shard struct {
	Origin     uint64 `msgpack:"origin"`
	Generation uint64 `msgpack:"generation"`
	Path       string `msgpack:"path,omitempty"`
	// Source marks the entries that it had from streams, and Words is the number of words that it had been fed.
	Source Source `msgpack:"source,omitempty"`
	Words  int64  `msgpack:"words,omitempty"`
	// Via is the origin of the shard that it came inside, if it did.
	Via uint64 `msgpack:"via,omitempty"`
}

// Log is a file that is followed with its rotations.
type Log struct {
	Path string `msgpack:"path"`
	// Since is the time of the newest rotation that was there, unfed, before. That one and the older are not fed.
	Since int64 `msgpack:"since"`
}

// Upgrade fills in what format 1 lacks.
func (l *Ledger) Upgrade() {
	for i := range l.Files {
		if f := &l.Files[i]; f.FirstPath == "" && !f.Piped {
			f.FirstPath, f.Untallied = f.Path, true
		}
	}
}

// Paths returns every path in the ledger, for changing.
func (l *Ledger) Paths() (paths []*string) {
	for i := range l.Files {
		paths = append(paths, &l.Files[i].Path, &l.Files[i].FirstPath, &l.Files[i].Link)
	}
	for i := range l.Shards {
		paths = append(paths, &l.Shards[i].Path)
	}
	for i := range l.Logs {
		paths = append(paths, &l.Logs[i].Path)
	}
	return paths
}

// LastSource returns the highest mark in use.
func (l *Ledger) LastSource() (last Source) {
	for i := range l.Files {
		last = max(last, slices.Max(l.Files[i].Sources()))
	}
	for _, shard := range l.Shards {
		last = max(last, shard.Source)
	}
	return last
}
