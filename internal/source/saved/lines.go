package saved

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	fragmentSize = 64 << 10
	gzipMagic    = "\x1f\x8b"
	utf8BOM      = "\xef\xbb\xbf"
)

// lineReader reads a file as UTF-8, in fragments that never span lines, so that it always knows the line.
type lineReader struct {
	in     *bufio.Reader
	budget *budget

	fragment []byte
	offset   int
	midLine  bool
	line     int
	// sinceObject is the text read since the last whole object.
	sinceObject int
	err         error

	joined []byte
}

func newLineReader(content io.Reader, budget *budget) *lineReader {
	decoded := transform.NewReader(content, unicode.BOMOverride(transform.Nop))
	return &lineReader{in: bufio.NewReaderSize(decoded, fragmentSize), budget: budget}
}

// peek returns what is unread of the current fragment, moving on when that is nothing.
func (r *lineReader) peek() ([]byte, error) {
	for r.offset == len(r.fragment) {
		if r.err != nil {
			return nil, r.err
		}
		r.offset = 0
		r.fragment, r.err = r.nextFragment()
	}
	return r.fragment[r.offset:], nil
}

// skip moves within the current fragment, in either direction.
func (r *lineReader) skip(n int) { r.offset += n }

func (r *lineReader) Read(p []byte) (int, error) {
	rest, err := r.peek()
	n := copy(p, rest)
	r.skip(n)
	return n, err
}

// readLine returns the rest of the line without its ending. The bytes are valid until the next read.
func (r *lineReader) readLine() ([]byte, error) {
	r.joined = r.joined[:0]
	for !bytes.HasSuffix(r.joined, []byte("\n")) {
		rest, err := r.peek()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		r.joined = append(r.joined, rest...)
		r.skip(len(rest))
	}
	if !utf8.Valid(r.joined) {
		return nil, notText(r.line)
	}
	return bytes.TrimRight(r.joined, "\r\n"), nil
}

// endObject accounts for one more object or List.
func (r *lineReader) endObject() error {
	r.sinceObject = 0
	return r.budget.count(r.line)
}

func (r *lineReader) nextFragment() ([]byte, error) {
	fragment, err := r.in.ReadSlice('\n')
	if errors.Is(err, bufio.ErrBufferFull) {
		err = nil
	}
	startsLine := !r.midLine && len(fragment) > 0
	if startsLine {
		r.line++
	}
	r.midLine = !bytes.HasSuffix(fragment, []byte("\n"))
	r.budget.bytes -= int64(len(fragment))
	r.sinceObject += len(fragment)
	switch {
	case startsLine && isCompressed(fragment):
		return nil, noOutput.at(r.line, "this is compressed data, and not a .tar.gz by itself; unpack it first")
	case bytes.IndexByte(fragment, 0) >= 0:
		return nil, notText(r.line)
	case r.budget.bytes < 0:
		return nil, tooLarge(r.line)
	case r.sinceObject > MaxObjectSize:
		return nil, unrecognised.at(r.line, "no object ends within the limit of %d MiB for one object", MaxObjectSize>>20)
	}
	return fragment, err
}

func notText(line int) error {
	return unrecognised.at(line, "this is binary data, or text in another encoding; a file must be all UTF-8, or all UTF-16 with a byte-order mark")
}

// isCompressed recognises gzip, zip, zstd and xz.
func isCompressed(head []byte) bool {
	magics := []string{gzipMagic, "PK\x03\x04", "\x28\xb5\x2f\xfd", "\xfd7zX"}
	return slices.ContainsFunc(magics, func(magic string) bool { return bytes.HasPrefix(head, []byte(magic)) })
}
