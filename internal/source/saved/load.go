package saved

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	stdinPath = "-"
	stdinName = "standard input"
)

var errNotRegular = errors.New("not a regular file")

// Input is the files that one flag names, read and not yet sorted by cluster.
type Input struct {
	name   string
	files  []*file
	budget *budget
}

// file is one file that was named, or found in a folder or an archive.
type file struct {
	// name is for messages. path is absolute, with slashes, and empty for a file that was named.
	name, path string
	content
	// failure is why a found file has no content. handling is what to do about that outside a bundle.
	failure  error
	handling handling
	// head is the start of a file that may give a bundle's time.
	head string
}

// Read reads files, folders and archives with everything in them, and stdin for "-". Its errors are one
// line with the file, the place and the cause, and never repeat a value from a file.
func Read(paths []string, stdin io.Reader) (*Input, error) {
	if len(paths) == 0 {
		return nil, errors.New("no saved input was given")
	}
	if first := slices.Index(paths, stdinPath); first >= 0 && slices.Contains(paths[first+1:], stdinPath) {
		return nil, errors.New(`"-" is given twice, but standard input can be read only once`)
	}
	arguments, err := findFiles(paths)
	if err != nil {
		return nil, err
	}
	in := &Input{name: strings.Join(paths, ", "), budget: newBudget()}
	for _, given := range arguments {
		switch {
		case given.isFolder:
			err = in.readFolder(given)
		case given.path != stdinPath:
			err = withFile(given.path, in.readNamed)
		case stdin == nil:
			err = inFile(stdinName, errors.New("not available"))
		default:
			err = in.readNamed(stdinName, stdin)
		}
		if err != nil {
			return nil, err
		}
	}
	return in, nil
}

// ReadStream is Read for one file or archive that is already open. The name is for errors.
func ReadStream(name string, stream io.Reader) (*Input, error) {
	in := &Input{name: name, budget: newBudget()}
	return in, in.readNamed(name, stream)
}

// Parse returns the objects in one file or archive. The name is for errors.
func Parse(role Role, name string, stream io.Reader) (*Store, error) {
	in, err := ReadStream(name, stream)
	if err != nil {
		return nil, err
	}
	return in.Store(role)
}

func withFile(path string, read func(name string, stream io.Reader) error) error {
	opened, err := os.Open(path)
	if err != nil {
		return inFile(path, err)
	}
	defer func() { _ = opened.Close() }()
	return read(path, opened)
}

// peek returns the start of a stream, and the stream from its start.
func peek(stream io.Reader, size int) ([]byte, io.Reader, error) {
	buffered := bufio.NewReaderSize(stream, size)
	head, err := buffered.Peek(size)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return bytes.Clone(head), buffered, err
}

func (in *Input) readNamed(name string, stream io.Reader) error {
	head, stream, err := peek(stream, tarHeaderSize)
	if err != nil {
		return inFile(name, err)
	}
	if isTar(head) {
		return inFile(name, errors.New("this is a tar archive without gzip; unpack it with tar -xf, and give the folder"))
	}
	if bytes.HasPrefix(head, []byte(gzipMagic)) {
		return in.readArchive(name, stream)
	}
	held, err := scan(stream, in.budget)
	if err != nil {
		return inFile(name, err)
	}
	in.add(&file{name: name, content: held})
	return nil
}

func (in *Input) readFolder(folder argument) error {
	before := len(in.files)
	for i, name := range slices.Concat(folder.special, folder.files) {
		absolute, err := filepath.Abs(name)
		if err != nil {
			return inFile(name, err)
		}
		found := &file{name: name, path: filepath.ToSlash(absolute)}
		read := func(_ string, stream io.Reader) error { return in.readFound(found, stream) }
		if i < len(folder.special) {
			in.skipSpecial(found)
		} else if err := withFile(name, read); err != nil {
			return err
		}
	}
	return requireObjects(folder.path, "folder", in.files[before:])
}

// requireObjects fails if none of the files found in a folder or an archive can be read.
func requireObjects(name, container string, found []*file) error {
	if slices.ContainsFunc(found, func(f *file) bool { return f.failure == nil }) {
		return nil
	}
	if at := slices.IndexFunc(found, func(f *file) bool { return f.handling != skipped }); at >= 0 {
		return found[at].failure
	}
	return inFile(name, errors.New("the "+container+" holds no Kubernetes objects"))
}

// readFound reads a file in a folder or an archive. It only records a parse error, since what that means depends on
// whether the file is in a bundle.
func (in *Input) readFound(found *file, stream io.Reader) error {
	head, stream, err := peek(stream, sampleSize)
	if err == nil {
		found.content, err = scan(stream, in.budget)
	}
	if err != nil {
		p, isParseError := errors.AsType[*parseError](err)
		if found.failure = inFile(found.name, err); !isParseError || p.class == overLimit {
			return found.failure
		}
		found.handling = handlingOf(found.path, head, p)
	}
	if strings.HasSuffix(found.path, "/"+timestampFile) {
		found.head = string(head)
	}
	in.add(found)
	return nil
}

func (in *Input) skipSpecial(found *file) {
	found.failure, found.handling = inFile(found.name, errNotRegular), skipped
	in.add(found)
}

func (in *Input) add(f *file) {
	for _, o := range f.objects {
		o.file = f.name
	}
	in.files = append(in.files, f)
}
