package scenario

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"io"
	"regexp"
)

var base64Run = regexp.MustCompile(`[A-Za-z0-9+/]{12,}={0,2}`)

// Unwrapped returns the bytes, followed by all that any depth of gzip and base64 hides in them.
func Unwrapped(content []byte) []byte {
	if reader, err := gzip.NewReader(bytes.NewReader(content)); err == nil {
		content, _ = io.ReadAll(reader)
	}
	all := bytes.Clone(content)
	for _, run := range base64Run.FindAll(content, -1) {
		if decoded, err := base64.StdEncoding.AppendDecode(nil, run); err == nil {
			all = append(all, Unwrapped(decoded)...)
		}
	}
	return all
}
