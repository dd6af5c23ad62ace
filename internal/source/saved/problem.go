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
	line  int // 0 for the file as a whole
	cause string
	// maybeForeign is set when a file that has nothing to do with Kubernetes would fail this way too.
	maybeForeign bool
}

func (p *problem) Error() string {
	if p.line == 0 {
		return p.cause
	}
	return fmt.Sprintf("line %d: %s", p.line, p.cause)
}

func problemAt(line int, format string, args ...any) error {
	return &problem{line: line, cause: fmt.Sprintf(format, args...)}
}

func unrecognisedAt(line int, format string, args ...any) error {
	return &problem{line: line, cause: fmt.Sprintf(format, args...), maybeForeign: true}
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
	quoted := strconv.Quote(name)
	if strings.ContainsFunc(name, func(r rune) bool { return !strconv.IsPrint(r) || r == '\uFFFD' }) {
		return quoted
	}
	return name
}
