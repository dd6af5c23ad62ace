package saved

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	fragmentSize = 64 << 10
	gzipMagic    = "\x1f\x8b"
	utf8BOM      = "\xef\xbb\xbf"
)

// text reads a file as UTF-8, in fragments that never span lines, so that it always knows the line.
type text struct {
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

func newText(content io.Reader, budget *budget) *text {
	return &text{in: bufio.NewReaderSize(transform.NewReader(content, unicode.BOMOverride(transform.Nop)), fragmentSize), budget: budget}
}

// peek returns what is unread of the current fragment, moving on when that is nothing.
func (t *text) peek() ([]byte, error) {
	for t.offset == len(t.fragment) {
		if t.err != nil {
			return nil, t.err
		}
		t.offset = 0
		t.fragment, t.err = t.nextFragment()
	}
	return t.fragment[t.offset:], nil
}

// skip moves within the current fragment, in either direction.
func (t *text) skip(n int) { t.offset += n }

func (t *text) Read(p []byte) (int, error) {
	rest, err := t.peek()
	n := copy(p, rest)
	t.skip(n)
	return n, err
}

// readLine returns the rest of the line without its ending. The bytes are valid until the next read.
func (t *text) readLine() ([]byte, error) {
	t.joined = t.joined[:0]
	for !bytes.HasSuffix(t.joined, []byte("\n")) {
		rest, err := t.peek()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		t.joined = append(t.joined, rest...)
		t.skip(len(rest))
	}
	if !utf8.Valid(t.joined) {
		return nil, notText(t.line)
	}
	return bytes.TrimRight(t.joined, "\r\n"), nil
}

// endObject accounts for one more object or List.
func (t *text) endObject() error {
	t.sinceObject = 0
	return t.budget.count(t.line)
}

func (t *text) nextFragment() ([]byte, error) {
	fragment, err := t.in.ReadSlice('\n')
	if errors.Is(err, bufio.ErrBufferFull) {
		err = nil
	}
	startsLine := !t.midLine && len(fragment) > 0
	if startsLine {
		t.line++
	}
	t.midLine = !bytes.HasSuffix(fragment, []byte("\n"))
	t.budget.bytes -= int64(len(fragment))
	t.sinceObject += len(fragment)
	switch {
	case startsLine && isCompressed(fragment):
		return nil, noOutputAt(t.line, "this is compressed data, and not a .tar.gz by itself; unpack it first")
	case bytes.IndexByte(fragment, 0) >= 0:
		return nil, notText(t.line)
	case t.budget.bytes < 0:
		return nil, tooLarge(t.line)
	case t.sinceObject > MaxObjectSize:
		return nil, unrecognisedAt(t.line, "no object ends within the limit of %d MiB for one object", MaxObjectSize>>20)
	}
	return fragment, err
}

func notText(line int) error {
	return unrecognisedAt(line, "this is binary data, or text in another encoding; a file must be all UTF-8, or all UTF-16 with a byte-order mark")
}

func isCompressed(head []byte) bool {
	for _, magic := range [...]string{gzipMagic, "PK\x03\x04", "\x28\xb5\x2f\xfd", "\xfd7zX"} {
		if bytes.HasPrefix(head, []byte(magic)) {
			return true
		}
	}
	return false
}
