package saved

import (
	"bytes"
	"path"
	"regexp"
)

// handling says what to do with an unreadable file that was found in a folder or an archive.
type handling int

const (
	// refused is for a file with objects in it. Skipping it would make them look absent.
	refused handling = iota
	// skipped is for a file that is clearly something else, such as a README, a table or a log.
	skipped
	// failedSave is for a file that should have held objects. It is skipped, and counts as a failed read.
	failedSave
)

const sampleSize = 64 << 10

var (
	// objectKey also matches a file that was cut within its first key.
	objectKey     = regexp.MustCompile(`(?m)^(?:[\s-]*|[\[{].*)["']?(?:apiVersion|resourceVersion)["']?\s*:|\A[\s{"]*(?:a|ap|api|apiV[a-z]*)?"?\s*\z`)
	apiVersionKey = regexp.MustCompile(`(?m)^apiVersion:`)
	kindKey       = regexp.MustCompile(`(?m)^[\s-]*["']?kind["']?\s*:`)
	metaKey       = regexp.MustCompile(`(?m)^[\s-]*["']?metadata["']?\s*:`)
	// Prose shows objects as examples, and logs quote them.
	proseOrLog = regexp.MustCompile(`(?i)^readme|\.(?:md|log|html)$|^logs?\b.*\.txt$`)
	savedName  = regexp.MustCompile(`(?i)\.(?:ya?ml|json)(?:\.\w+)?$`)
)

func handlingOf(name string, sample []byte, failure *parseError) handling {
	name = path.Base(name)
	// Dropping the zero bytes lets the patterns match UTF-16 too.
	sample = bytes.TrimLeft(bytes.ReplaceAll(sample, []byte{0}, nil), "\xff\xfe"+utf8BOM)
	hasObjects := len(bytes.TrimSpace(sample)) > 0 && objectKey.Match(sample) || kindKey.Match(sample) && metaKey.Match(sample)
	switch {
	case failure.class == otherDocument && len(apiVersionKey.FindAll(sample, 2)) < 2:
		return skipped
	case failure.class == damaged, hasObjects && !proseOrLog.MatchString(name):
		return refused
	case failure.class == noOutput && savedName.MatchString(name):
		return failedSave
	}
	return skipped
}
