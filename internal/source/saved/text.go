package saved

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"unicode/utf16"
	"unicode/utf8"
)

const (
	fragmentSize = 64 << 10
	utf8BOM      = "\xef\xbb\xbf"
)

// text reads a file as UTF-8, in fragments that never span lines, so that it always knows the line.
// The encoding may change at any line: PowerShell's >> appends UTF-16 to whatever is there.
type text struct {
	in     *bufio.Reader
	budget *budget
	// order is nil while the text is UTF-8.
	order binary.ByteOrder

	fragment []byte
	offset   int
	midLine  bool
	line     int
	// sinceObject is the text read since the last whole object.
	sinceObject int
	err         error

	decoded, joined []byte
}

func newText(content io.Reader, budget *budget) *text {
	return &text{in: bufio.NewReaderSize(content, fragmentSize), budget: budget}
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
	return bytes.TrimRight(t.joined, "\r\n"), nil
}

// endObject accounts for one more object or List.
func (t *text) endObject() error {
	t.sinceObject = 0
	if t.budget.objects--; t.budget.objects < 0 {
		return problemAt(t.line, "the saved input has more than the limit of %d objects", MaxObjects)
	}
	return nil
}

func (t *text) nextFragment() (fragment []byte, err error) {
	if !t.midLine {
		// Peek reports an error only once.
		head, err := t.in.Peek(4)
		if len(head) == 0 || err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
		t.line++
		if isCompressed(head) {
			return nil, problemAt(t.line, "this is compressed data; unpack it first")
		}
		t.detectEncoding(head)
	}
	if t.order == nil {
		fragment, err = t.in.ReadSlice('\n')
		t.budget.bytes -= int64(len(fragment))
		if errors.Is(err, bufio.ErrBufferFull) {
			err = nil
		}
	} else {
		fragment, err = t.readUTF16()
	}
	t.midLine = !bytes.HasSuffix(fragment, []byte("\n"))
	t.sinceObject += len(fragment)
	switch {
	case bytes.IndexByte(fragment, 0) >= 0:
		return nil, binaryData(t.line)
	case t.budget.bytes < 0:
		return nil, tooLarge(t.line)
	case t.sinceObject > MaxObjectSize:
		return nil, unrecognisedAt(t.line, "no object ends within the limit of %d MiB for one object", MaxObjectSize>>20)
	}
	return fragment, err
}

func binaryData(line int) error {
	return unrecognisedAt(line, "this is binary data, not YAML or JSON in UTF-8 or UTF-16")
}

func isCompressed(head []byte) bool {
	for _, magic := range [...]string{"\x1f\x8b", "PK\x03\x04", "\x28\xb5\x2f\xfd", "\xfd7zX"} {
		if bytes.HasPrefix(head, []byte(magic)) {
			return true
		}
	}
	return false
}

// detectEncoding relies on every line of YAML or JSON starting with an ASCII character.
func (t *text) detectEncoding(head []byte) {
	mark := 0
	switch {
	case len(head) < 2:
	case bytes.HasPrefix(head, []byte(utf8BOM)):
		t.order, mark = nil, len(utf8BOM)
	case head[0] == 0xff && head[1] == 0xfe:
		t.order, mark = binary.LittleEndian, 2
	case head[0] == 0xfe && head[1] == 0xff:
		t.order, mark = binary.BigEndian, 2
	case head[0] == 0:
		t.order = binary.BigEndian
	case head[1] == 0:
		t.order = binary.LittleEndian
	case head[0] < utf8.RuneSelf && head[1] < utf8.RuneSelf:
		t.order = nil
	}
	_, _ = t.in.Discard(mark) // cannot fail: these bytes were peeked
}

func (t *text) readUTF16() ([]byte, error) {
	t.decoded = t.decoded[:0]
	for len(t.decoded) < fragmentSize {
		r, err := t.readUnit()
		if err == nil && utf16.IsSurrogate(r) {
			var low rune
			low, err = t.readUnit()
			if r = utf16.DecodeRune(r, low); r == utf8.RuneError {
				return nil, binaryData(t.line)
			}
		}
		if err != nil {
			return t.decoded, err
		}
		t.decoded = utf8.AppendRune(t.decoded, r)
		if r == '\n' {
			break
		}
	}
	return t.decoded, nil
}

func (t *text) readUnit() (rune, error) {
	pair, err := t.in.Peek(2)
	if len(pair) == 1 && errors.Is(err, io.EOF) {
		return 0, problemAt(t.line, "the file was cut short in the middle of a UTF-16 character")
	}
	if err != nil {
		return 0, err
	}
	t.budget.bytes -= 2
	unit := rune(t.order.Uint16(pair))
	_, err = t.in.Discard(2)
	return unit, err
}
