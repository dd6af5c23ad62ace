package saved

import (
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"
)

// problem is what is wrong at one place in a file. Its cause never holds text from the file, which
// may be a credential or a terminal escape.
type problem struct {
	line   int // 0 for the file as a whole
	cause  string
	nature nature
}

// nature says what a problem means for a file that was found in a folder or an archive, and not named.
type nature int

const (
	// damaged is for objects that cannot be read.
	damaged nature = iota
	// unrecognised is how a file that has nothing to do with Kubernetes would fail too.
	unrecognised
	// noOutput is for what a kubectl command can leave in place of objects.
	noOutput
	// otherDocument is for a whole document of a type that no cluster stores.
	otherDocument
	// overLimit is about all of the input, and not this file.
	overLimit
)

func (p *problem) Error() string {
	if p.line == 0 {
		return p.cause
	}
	return fmt.Sprintf("line %d: %s", p.line, p.cause)
}

func problemOf(nature nature, line int, format string, args ...any) error {
	return &problem{line: line, cause: fmt.Sprintf(format, args...), nature: nature}
}

func problemAt(line int, format string, args ...any) error {
	return problemOf(damaged, line, format, args...)
}

func unrecognisedAt(line int, format string, args ...any) error {
	return problemOf(unrecognised, line, format, args...)
}

func noOutputAt(line int, format string, args ...any) error {
	return problemOf(noOutput, line, format, args...)
}

const saveAgain = "save it again with kubectl get -o yaml"

func cutShort(line int, sign string) error {
	return problemAt(line, "the List that starts here was cut short (%s); %s", sign, saveAgain)
}

// inFile puts the file's name in front of an error.
func inFile(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", printable(name), err)
}

// printable quotes a name that could break a line or alter the screen.
func printable(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool { return !strconv.IsPrint(r) || r == '\uFFFD' }) {
		return strconv.Quote(name)
	}
	return name
}
