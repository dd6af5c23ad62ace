package saved

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// argument is one path that the user gave.
type argument struct {
	path     string
	isFolder bool
	// files are a folder's regular files, and special its pipes, sockets and devices, which could block.
	files, special []string
}

// finder lists all files before any is read, so that too much input is refused at once.
type finder struct {
	size int64
	// visited holds the real paths of one input's folders, which ends loops of symbolic links.
	visited map[string]bool
}

func findFiles(paths []string) ([]argument, error) {
	var f finder
	inputs := make([]argument, len(paths))
	for i, path := range paths {
		inputs[i].path = path
		if path == stdinPath {
			continue
		}
		info, err := f.stat(path)
		if err == nil && info.IsDir() {
			inputs[i].isFolder, f.visited = true, map[string]bool{}
			err = f.walk(path, &inputs[i])
		}
		if err != nil {
			return nil, err
		}
	}
	return inputs, nil
}

func (f *finder) stat(path string) (fs.FileInfo, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, inFile(path, err)
	}
	if info.Mode().IsRegular() {
		if f.size += info.Size(); f.size > MaxSize {
			return nil, inFile(path, tooLarge(0))
		}
	}
	return info, nil
}

func (f *finder) walk(folder string, into *argument) error {
	resolved, err := filepath.EvalSymlinks(folder)
	if err == nil {
		resolved, err = filepath.Abs(resolved)
	}
	if err != nil {
		return inFile(folder, err)
	}
	if f.visited[resolved] {
		return nil
	}
	f.visited[resolved] = true
	entries, err := os.ReadDir(folder)
	if err != nil {
		return inFile(folder, err)
	}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		path := filepath.Join(folder, entry.Name())
		info, err := f.stat(path)
		switch {
		case err != nil:
		case info.IsDir():
			err = f.walk(path, into)
		case info.Mode().IsRegular():
			into.files = append(into.files, path)
		default:
			into.special = append(into.special, path)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
