package saved

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unicode/utf8"
)

const foreignSample = 1 << 20

var (
	// objectKey also matches a file that was cut within its first key.
	objectKey  = regexp.MustCompile(`(?m)(?:^[\s-]*|[{,]\s*)["']?(?:apiVersion|resourceVersion)["']?\s*:|\A(?:a|ap|api|apiV[a-z]*)\s*\z`)
	kindKey    = regexp.MustCompile(`(?m)(?:^[\s-]*|[{,]\s*)["']?kind["']?\s*:`)
	metaKey    = regexp.MustCompile(`(?m)(?:^[\s-]*|[{,]\s*)["']?metadata["']?\s*:`)
	nameOutput = regexp.MustCompile(`^[a-z][a-z0-9.-]*/[a-z0-9][a-z0-9.:-]*$`)
	proseName  = regexp.MustCompile(`(?i)^readme|\.md$`)
	codeFence  = regexp.MustCompile("(?ms)^```.*?^```")
)

// isForeign reports whether a file in a folder that failed to load is clearly something else, such as a
// README or a screenshot. In doubt it is not: passing over objects would make them look absent.
func isForeign(path string, failure error) bool {
	if p, ok := errors.AsType[*problem](failure); !ok || !p.maybeForeign {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	head, err := io.ReadAll(io.LimitReader(file, foreignSample))
	if err != nil {
		return false
	}
	if media := http.DetectContentType(head); strings.HasPrefix(media, "image/") || media == "application/pdf" {
		return true
	}
	sample, err := io.ReadAll(newText(bytes.NewReader(head), newBudget()))
	if err != nil || len(head) < foreignSample && !utf8.Valid(sample) {
		return false
	}
	if proseName.MatchString(filepath.Base(path)) && len(bytes.TrimSpace(sample)) > 0 {
		// Prose may show objects as examples.
		return !hasObjectKeys(codeFence.ReplaceAll(sample, nil))
	}
	return !hasObjectKeys(sample) && !mayBeFromKubectl(sample)
}

func hasObjectKeys(sample []byte) bool {
	return objectKey.Match(sample) || kindKey.Match(sample) && metaKey.Match(sample)
}

// mayBeFromKubectl holds for a failed command, and for one that printed nothing or only names.
func mayBeFromKubectl(sample []byte) bool {
	onlyKubectl := true
	for line := range bytes.Lines(sample) {
		harmless, err := chatter(line, 0)
		if err != nil {
			return true
		}
		line = bytes.TrimSpace(line)
		onlyKubectl = onlyKubectl && (harmless || isBlank(line) || string(line) == "---" || nameOutput.Match(line))
	}
	return onlyKubectl
}
