// Package docs_test checks the manual's links and names. Package e2e/manual runs its commands.
package docs_test

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	repository = os.DirFS("../../..")

	codeBlock   = regexp.MustCompile("(?s)```.*?```")
	link        = regexp.MustCompile(`\]\(([^):]+)\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation = regexp.MustCompile(`[^\w -]`)
	// A path that follows a slash is part of another site's address, or of a test's own relative path.
	mention = regexp.MustCompile(`[^/\w](docs/[\w/.-]+\.(?:md|yaml|json)(?:#[\w-]+)?)`)
)

func read(t *testing.T, file string) string {
	t.Helper()
	text, err := fs.ReadFile(repository, file)
	require.NoError(t, err)
	return string(text)
}

func pages(t *testing.T) []string {
	t.Helper()
	found, err := fs.Glob(repository, "docs/*.md")
	require.NoError(t, err)
	require.NotEmpty(t, found)
	return found
}

func prose(t *testing.T, page string) string { return codeBlock.ReplaceAllString(read(t, page), "") }

// assertExists checks a path from the repository's root, and its anchor as GitHub makes one from a heading.
func assertExists(t *testing.T, target, origin string) {
	t.Helper()
	file, anchor, hasAnchor := strings.Cut(target, "#")
	_, err := fs.Stat(repository, file)
	if !assert.NoError(t, err, origin) || !hasAnchor {
		return
	}
	var anchors []string
	for _, match := range heading.FindAllStringSubmatch(prose(t, file), -1) {
		anchors = append(anchors, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	assert.Contains(t, anchors, anchor, "%s links to %s", origin, target)
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	for _, page := range pages(t) {
		assert.Contains(t, read(t, "README.md"), "("+page+")")
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	for _, page := range append(pages(t), "README.md", "CHANGELOG.md") {
		for _, match := range link.FindAllStringSubmatch(prose(t, page), -1) {
			if strings.HasPrefix(match[1], "#") {
				assertExists(t, page+match[1], page)
			} else {
				assertExists(t, path.Join(path.Dir(page), match[1]), page)
			}
		}
	}
}

func TestPagesThatTheCodeAndTheChartNameExist(t *testing.T) {
	var named []string
	for _, folder := range []string{"cmd", "deploy", "internal"} {
		require.NoError(t, fs.WalkDir(repository, folder, func(file string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			for _, match := range mention.FindAllStringSubmatch(read(t, file), -1) {
				named = append(named, match[1])
				assertExists(t, match[1], file)
			}
			return nil
		}))
	}
	assert.Contains(t, named, "docs/monitoring.md", "released charts print this name")
}

func TestTheExampleCheckIsTheRealOne(t *testing.T) {
	_, rest, found := strings.Cut(read(t, "docs/contributing.md"), "```go\n")
	require.True(t, found)
	example, _, _ := strings.Cut(rest, "```")
	assert.Contains(t, read(t, "internal/kube/volume.go"), example)
}
