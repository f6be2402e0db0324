package source

import (
	"os"

	"github.com/phonodb/phonodb/codec"
	"golang.org/x/sys/unix"
)

// nonBlocking keeps opening from waiting for the writer of a pipe that has taken a file's place.
const nonBlocking = unix.O_NONBLOCK

func stampOfOpen(file *os.File) (codec.Stamp, error) {
	var x unix.Statx_t
	if unix.Statx(int(file.Fd()), "", unix.AT_EMPTY_PATH, unix.STATX_BASIC_STATS|unix.STATX_BTIME, &x) != nil {
		return plainStamp(file.Stat())
	}
	return stampFrom(&x)
}

// StampOf returns the stamp of the file at a path.
func StampOf(path string) (codec.Stamp, error) {
	var x unix.Statx_t
	if unix.Statx(unix.AT_FDCWD, path, 0, unix.STATX_BASIC_STATS|unix.STATX_BTIME, &x) != nil {
		return plainStamp(os.Stat(path))
	}
	return stampFrom(&x)
}

func stampFrom(x *unix.Statx_t) (codec.Stamp, error) {
	if x.Mode&unix.S_IFMT != unix.S_IFREG {
		return codec.Stamp{}, ErrNotRegular
	}
	nanoseconds := func(t unix.StatxTimestamp) int64 { return t.Sec*1e9 + int64(t.Nsec) }
	stamp := codec.Stamp{Size: int64(x.Size), Modified: nanoseconds(x.Mtime)}
	if x.Mask&unix.STATX_BTIME != 0 {
		stamp.Identity = identityOf(x.Ino, nanoseconds(x.Btime))
	}
	return stamp, nil
}

// identityOf joins a file's number to the time of its birth, since the number alone is given out again at once.
func identityOf(inode uint64, born int64) uint64 {
	const odd = 0x9E3779B97F4A7C15
	return (inode*odd ^ uint64(born)) | 1
}
