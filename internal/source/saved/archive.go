package saved

import (
	"archive/tar"
	"bytes"
	"cmp"
	"compress/flate"
	"compress/gzip"
	"errors"
	"io"
	"path"
	"strings"
)

const tarHeaderSize = 512

func isTar(head []byte) bool {
	const magicAt = 257
	return len(head) == tarHeaderSize && head[magicAt-1] == 0 && bytes.HasPrefix(head[magicAt:], []byte("ustar"))
}

// readArchive reads a gzipped tar as a stream. It follows no link and writes nothing.
func (in *Input) readArchive(name string, packed io.Reader) error {
	unpacked, err := gzip.NewReader(packed)
	if err != nil {
		return archiveError(name, err)
	}
	head, stream, err := peek(unpacked, tarHeaderSize)
	if err != nil {
		return archiveError(name, err)
	}
	if !isTar(head) {
		return inFile(name, errors.New("this is compressed data, and not a tar archive; unpack it first"))
	}
	before := len(in.files)
	// The root keeps this archive's folders apart from those of any other input.
	root := "/" + strings.Repeat("_", before+1)
	entries := tar.NewReader(stream)
	for {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			// gzip compares its checksum only at the very end.
			_, err = io.Copy(io.Discard, io.LimitReader(stream, MaxObjectSize))
			return cmp.Or(archiveError(name, err), requireObjects(name, "archive", in.files[before:]))
		}
		if err == nil {
			inside := path.Clean("/" + header.Name)
			err = in.readEntry(&file{name: name + ":" + inside[1:], path: root + inside}, header, entries)
		}
		if err != nil {
			return archiveError(name, err)
		}
	}
}

func (in *Input) readEntry(found *file, header *tar.Header, stream io.Reader) error {
	// A file counts whole, even if it is skipped: it has to be unpacked to get past it.
	left := in.budget.bytes - max(header.Size, 0)
	if left < 0 {
		return inFile(found.name, tooLarge(0))
	}
	defer func() { in.budget.bytes = left }()
	if err := in.budget.count(0); err != nil {
		return inFile(found.name, err)
	}
	const longestPath = 4096
	switch {
	case len(header.Name) > longestPath:
		return tar.ErrHeader
	case header.Typeflag == tar.TypeDir, header.Typeflag == tar.TypeXGlobalHeader, strings.Contains(found.path, "/."):
		return nil
	case header.Typeflag != tar.TypeReg:
		in.skipSpecial(found)
		return nil
	}
	return in.readFound(found, stream)
}

func archiveError(name string, err error) error {
	_, isOwn := errors.AsType[*parseError](err)
	_, isCorrupt := errors.AsType[flate.CorruptInputError](err)
	switch {
	case err == nil, isOwn:
		return err
	case errors.Is(err, io.ErrUnexpectedEOF):
		err = errors.New("the archive was cut short; fetch it again")
	case isCorrupt, errors.Is(err, gzip.ErrChecksum), errors.Is(err, gzip.ErrHeader), errors.Is(err, tar.ErrHeader):
		err = errors.New("the archive is damaged; fetch it again")
	}
	return inFile(name, err)
}
