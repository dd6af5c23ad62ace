package saved

import (
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"
)

// parseError is what is wrong at one place in a file. Its cause never holds text from the file, which
// may be a credential or a terminal escape.
type parseError struct {
	line  int // 0 for the file as a whole
	cause string
	class errorClass
}

// errorClass says what a parse error means for a file that was found in a folder or an archive.
type errorClass int

const (
	// damaged is for objects that cannot be read.
	damaged errorClass = iota
	// unrecognised is for text that may have nothing to do with Kubernetes.
	unrecognised
	// noOutput is for what kubectl writes in place of objects, such as an error or a table.
	noOutput
	// otherDocument is for a whole document of a type that no cluster stores.
	otherDocument
	// overLimit is about all of the input, and not this file.
	overLimit
)

func (e *parseError) Error() string {
	if e.line == 0 {
		return e.cause
	}
	return fmt.Sprintf("line %d: %s", e.line, e.cause)
}

func (class errorClass) at(line int, format string, args ...any) error {
	return &parseError{line: line, cause: fmt.Sprintf(format, args...), class: class}
}

const saveAgain = "save it again with kubectl get -o yaml"

func cutShort(line int, sign string) error {
	return damaged.at(line, "the List that starts here was cut short (%s); %s", sign, saveAgain)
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
