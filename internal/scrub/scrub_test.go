package scrub_test

import (
	"encoding/base64"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"cozy-diagnose/internal/scrub"
)

func TestPlainLeavesOneLineOfVisibleText(t *testing.T) {
	for text, want := range map[string]string{
		"red \x1b[31malert\x1b[0m":                   "red alert",
		"title\x1b]0;owned\x07 and \x1b[2Jclear":     "title and clear",
		"one\r\ntwo\tthree\u2028four":                "one two three four",
		"left\u202eright\u200b \u009b\x00\x7f\bback": "leftright back",
		"bad \xff byte, good ✓":                      "bad \uFFFD byte, good ✓",
	} {
		assert.Equal(t, want, scrub.Plain(text))
	}
}

func TestTextMasksSecretsByValueAndByShape(t *testing.T) {
	var scrubber scrub.Scrubber
	scrubber.Add("hunter2", "hunter2-and-more", "no")
	for text, want := range map[string]string{
		"no: hunter2-and-more, hunter2":                                       "no: [redacted], [redacted]",
		"split hun\x1b[0mter2":                                                "split [redacted]",
		"as " + base64.StdEncoding.EncodeToString([]byte("hunter2")):          "as [redacted]",
		"token abc123.0123456789abcdef refused":                               "token abc123.[redacted] refused",
		"https://me:pw@example.org/disk?X-Amz-Signature=f00&size=1":           "https://[redacted]@example.org/disk?X-Amz-Signature=[redacted]&size=1",
		"-----BEGIN EC PRIVATE KEY-----\nAAAA\n-----END EC PRIVATE KEY-----!": "[redacted]!",
	} {
		assert.Equal(t, want, scrubber.Text(text))
	}
}

func TestAddValuesMasksCredentialsAndKeepsNames(t *testing.T) {
	var scrubber scrub.Scrubber
	scrubber.AddValues([]byte(`{"db":{"password":"letmein","existingSecret":"db-credentials","host":"orders-database"},
		"image":"example.org/app:1.2.3","licence":["first-licence"],"salt2":"x","banner":"q8Zr41LmT7vXw2"}`))
	scrubber.AddValues([]byte("broken: [unclosed-value\n"))
	assert.Equal(t, "[redacted] db-credentials orders-database example.org/app:1.2.3 [redacted] [redacted] [redacted]",
		scrubber.Text("letmein db-credentials orders-database example.org/app:1.2.3 first-licence q8Zr41LmT7vXw2 unclosed-value"))
}

func TestAddGeneratedKeepsATokensIDAndPlainNames(t *testing.T) {
	var scrubber scrub.Scrubber
	scrubber.AddGenerated("k3x9qa", "orders-db", "9fJ2kQ7x")
	assert.Equal(t, "k3x9qa orders-db [redacted]", scrubber.Text("k3x9qa orders-db 9fJ2kQ7x"))
}

func TestClipKeepsBothEnds(t *testing.T) {
	assert.Equal(t, "short", scrub.Clip("short", 10))
	assert.Equal(t, "Job x […] table", scrub.Clip("Job x"+strings.Repeat("é", 5000)+"immutable", 10))
}

func TestABootstrapTokensIDStaysReadable(t *testing.T) {
	var scrubber scrub.Scrubber
	scrubber.Add("k3x9qa.0123456789abcdef")
	assert.Equal(t, "create bootstrap-token-k3x9qa for k3x9qa.[redacted]",
		scrubber.Text("create bootstrap-token-k3x9qa for k3x9qa.0123456789abcdef"))
}
