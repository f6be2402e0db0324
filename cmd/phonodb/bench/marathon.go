package main

import (
	"bufio"
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"time"
)

// marathon pipes 500 million words into one feed. One in 25 is new; the others repeat earlier ones, by Zipf's law.
// The later tenths draw on more words, and so have fewer repeats. The last is also fed alone, to tell that from the cost
// of a large database.
func marathon() error {
	fmt.Print("Seconds for the last tenth, into a new database:")
	if _, err := stream(9); err != nil {
		return err
	}
	fmt.Print("\nSeconds for each tenth:")
	feed, err := stream(0)
	if err != nil {
		return err
	}
	stored, err := shell("phonodb show x.db ngram | grep lexicon; du -h x.db; echo a b c >one.txt; sync")
	if err != nil {
		return err
	}
	fmt.Printf("\nPeak memory, with the file's mapped pages: %d MB\n%s\n", peakMemory(feed)/1e6, stored)

	costs := make([]cost, 21)
	for i := 0; i < len(costs) && err == nil; i++ {
		costs[i], err = timed("phonodb feed x.db <one.txt")
	}
	fmt.Println("A feed of one more word:", median(costs))
	return err
}

// stream feeds a new database the tenths from the given one on, and prints the time of each.
func stream(first int) (*os.ProcessState, error) {
	os.Remove("x.db")
	feed := exec.Command("phonodb", "feed", "x.db")
	pipe, err := feed.StdinPipe()
	if err = cmp.Or(err, feed.Start()); err != nil {
		return nil, err
	}
	const newEvery = 25
	out, random, words := bufio.NewWriterSize(pipe, 1<<16), rand.New(rand.NewPCG(*seed, 0)), scaled(500e6)
	for tenth := first; tenth < 10; tenth++ {
		start := time.Now()
		for i := tenth * words / 10; i < (tenth+1)*words/10; i++ {
			number := i / newEvery
			if i%newEvery != 0 {
				number = int(math.Exp(random.Float64()*math.Log(float64(number+1)))) - 1
			}
			out.Write(appendNumberedWord(out.AvailableBuffer(), number))
		}
		fmt.Printf(" %.1f", time.Since(start).Seconds())
	}
	err = cmp.Or(out.Flush(), pipe.Close(), feed.Wait())
	return feed.ProcessState, err
}

// appendNumberedWord appends a line of 8 segments out of 32, different for each number.
func appendNumberedWord(dst []byte, number int) []byte {
	digits := uint64(number) * 0x9E3779B97F // An odd factor shuffles the last 40 bits.
	for range 8 {
		dst, digits = append(dst, "abcdefghijklmnopqrstuvwxyzABCDEF"[digits%32], ' '), digits/32
	}
	return append(dst[:len(dst)-1], '\n')
}
