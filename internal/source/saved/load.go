package saved

import (
	"errors"
	"io"
	"os"
	"slices"
)

const (
	stdinPath = "-"
	stdinName = "standard input"
)

// Load reads files, folders with everything in them, and stdin for "-". Its errors are one line with
// the file, the place and the cause, and never repeat a value from a file.
func Load(role Role, paths []string, stdin io.Reader) (*Store, error) {
	if len(paths) == 0 {
		return nil, errors.New("no saved input was given")
	}
	if first := slices.Index(paths, stdinPath); first >= 0 && slices.Contains(paths[first+1:], stdinPath) {
		return nil, errors.New(`"-" is given twice, but standard input can be read only once`)
	}
	inputs, err := findInputs(paths)
	if err != nil {
		return nil, err
	}
	l := loader{budget: newBudget(), stdin: stdin}
	for _, in := range inputs {
		if err := l.readInput(in); err != nil {
			return nil, err
		}
	}
	return newStore(role, l.objects, l.skipped)
}

// Parse reads one file's content. The name is for errors.
func Parse(role Role, name string, content io.Reader) (*Store, error) {
	l := loader{budget: newBudget()}
	if err := l.read(name, content); err != nil {
		return nil, err
	}
	return newStore(role, l.objects, nil)
}

type loader struct {
	budget  *budget
	stdin   io.Reader
	objects []*object
	skipped []string
}

func (l *loader) readInput(in input) error {
	switch {
	case in.isFolder:
		return l.readFolder(in)
	case in.path != stdinPath:
		return l.readFile(in.path)
	case l.stdin == nil:
		return inFile(stdinName, errors.New("not available"))
	}
	return l.read(stdinName, l.stdin)
}

func (l *loader) readFolder(folder input) error {
	for _, path := range folder.special {
		l.skipped = append(l.skipped, printable(path))
	}
	read := 0
	for _, path := range folder.files {
		switch err := l.readFile(path); {
		case err == nil:
			read++
		case isForeign(path, err):
			l.skipped = append(l.skipped, printable(path))
		default:
			return err
		}
	}
	if read == 0 {
		return inFile(folder.path, errors.New("the folder holds no Kubernetes objects"))
	}
	return nil
}

func (l *loader) readFile(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return inFile(path, err)
	}
	defer func() { _ = file.Close() }()
	return l.read(path, file)
}

func (l *loader) read(name string, content io.Reader) error {
	objects, err := scan(content, l.budget)
	if err != nil {
		return inFile(name, err)
	}
	for _, o := range objects {
		o.file = name
	}
	l.objects = append(l.objects, objects...)
	return nil
}
