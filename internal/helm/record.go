// Package helm decodes Helm's stored release records, as written by Helm 3 and Helm 4.
package helm

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/klauspost/compress/gzip"

	"cozy-diagnose/internal/source"
)

// MaxRecordSize bounds a record once unpacked. A Secret holds at most 1 MiB, and real records unpack to a few.
const MaxRecordSize = 64 << 20

// Record is one revision of a release.
type Record struct {
	Name      string `json:"name"`
	Namespace string `json:"namespace"`
	Version   int    `json:"version"`
	Info      struct {
		Status       string  `json:"status"`
		LastDeployed Time    `json:"last_deployed"`
		Deleted      *string `json:"deleted"`
	} `json:"info"`
	// Config and Manifest hold secrets.
	Config   jsontext.Value `json:"config"`
	Manifest string         `json:"manifest"`
	Hooks    []Hook         `json:"hooks"`
}

// Hook is a hook and its last run in this revision.
type Hook struct {
	Name     string   `json:"name"`
	Kind     string   `json:"kind"`
	Manifest string   `json:"manifest"`
	Events   []string `json:"events"`
	LastRun  struct {
		StartedAt   Time   `json:"started_at"`
		CompletedAt Time   `json:"completed_at"`
		Phase       string `json:"phase"`
	} `json:"last_run"`
}

// Time reads the empty string that Helm 3 writes for "never".
type Time struct{ At time.Time }

func (t *Time) UnmarshalText(text []byte) error {
	if len(text) == 0 {
		return nil
	}
	return t.At.UnmarshalText(text)
}

func (t Time) MarshalText() ([]byte, error) { return t.At.MarshalText() }

// ByHelm3 reports whether Helm 3 wrote the record: only it writes unset times, as empty strings.
func (r *Record) ByHelm3() bool { return r.Info.Deleted != nil && *r.Info.Deleted == "" }

var gzipMagic = []byte{0x1f, 0x8b, 0x08}

// Decode unpacks the "release" key of a record's Secret. Its errors quote nothing from the record.
func Decode(stored []byte) (*Record, error) {
	if len(stored) == 0 {
		return nil, errors.New(`corrupt Helm record: key "release" is empty`)
	}
	content := stored
	var err error
	// A snapshot's outline is plain JSON. Base64 never starts with a brace.
	if stored[0] != '{' {
		if content, err = base64.StdEncoding.AppendDecode(nil, stored); err != nil {
			return nil, errors.New("corrupt Helm record: not base64")
		}
	}
	if bytes.HasPrefix(content, gzipMagic) {
		if content, err = gunzip(content); err != nil {
			return nil, fmt.Errorf("corrupt Helm record: %w", err)
		}
	}
	if len(content) > MaxRecordSize {
		return nil, fmt.Errorf("oversized Helm record: it unpacks to more than the limit of %d MiB", MaxRecordSize>>20)
	}
	var record Record
	if err := source.Decode(content, &record); err != nil {
		return nil, fmt.Errorf("corrupt Helm record: %w", err)
	}
	if record.Info.Status == "" {
		return nil, errors.New("corrupt Helm record: it has no status")
	}
	return &record, nil
}

func gunzip(packed []byte) ([]byte, error) {
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	// The last four bytes give the size, which saves growing the buffer.
	size := min(binary.LittleEndian.Uint32(packed[len(packed)-4:]), MaxRecordSize)
	unpacked := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	_, err = unpacked.ReadFrom(io.LimitReader(reader, MaxRecordSize+1))
	return unpacked.Bytes(), err
}

// ShortenName gives the name under which Flux stores a release whose own is too long for Helm.
func ShortenName(name string) string {
	const longest, kept, digits = 53, 40, 12
	if len(name) <= longest {
		return name
	}
	sum := sha256.Sum256([]byte(name))
	return name[:kept] + "-" + hex.EncodeToString(sum[:])[:digits]
}
