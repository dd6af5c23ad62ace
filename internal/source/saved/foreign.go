package saved

import (
	"bytes"
	"path"
	"regexp"
)

// fate is what becomes of a file that was found in a folder or an archive, and cannot be read.
type fate int

const (
	// refused is for a file with objects in it. Passing over them would make them look absent.
	refused fate = iota
	// skipped is for a file that is clearly something else, such as a README, a table or a log.
	skipped
	// missed is skipped too, but was meant to hold objects, so the input is not whole.
	missed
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

func fateOf(name string, sample []byte, failure *problem) fate {
	name = path.Base(name)
	// Without its zeros, UTF-16 shows its keys.
	sample = bytes.TrimLeft(bytes.ReplaceAll(sample, []byte{0}, nil), "\xff\xfe"+utf8BOM)
	hasObjects := len(bytes.TrimSpace(sample)) > 0 && objectKey.Match(sample) || kindKey.Match(sample) && metaKey.Match(sample)
	switch {
	case failure.nature == otherDocument && len(apiVersionKey.FindAll(sample, 2)) < 2:
		return skipped
	case failure.nature == damaged, hasObjects && !proseOrLog.MatchString(name):
		return refused
	case failure.nature == noOutput && savedName.MatchString(name):
		return missed
	}
	return skipped
}
