package token_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/token"
)

const id, secret = "abc123", "0123456789abcdef"

func TestParseIsAsStrictAsTheAPIServer(t *testing.T) {
	for _, text := range []string{"", id, id + "." + secret + "\n", "ABC123." + secret, id + "." + secret[1:]} {
		_, err := token.Parse(text)
		assert.ErrorIs(t, err, token.ErrMalformed)
	}
}

func TestPrintingATokenNeverShowsItsSecret(t *testing.T) {
	parsed, err := token.Parse(id + "." + secret)
	require.NoError(t, err)
	holder := struct{ held token.Token }{parsed}
	assert.NotContains(t, fmt.Sprintf("%v %+v %#v %v %+v %#v", parsed, parsed, parsed, holder, holder, holder), secret)
	assert.Equal(t, id+"."+secret, parsed.Bearer())
}

func TestFromReleaseNeedsAllThreeKeysToAgree(t *testing.T) {
	keys := func(change func(map[string][]byte)) map[string][]byte {
		data := map[string][]byte{token.KeyWhole: []byte(id + "." + secret), token.KeyID: []byte(id), token.KeySecret: []byte(secret), "token": []byte("trustd.0000000000000000")}
		change(data)
		return data
	}
	parsed, err := token.FromRelease(keys(func(map[string][]byte) {}))
	require.NoError(t, err)
	assert.Equal(t, id, parsed.ID())
	for want, change := range map[string]func(map[string][]byte){
		"bootstrapToken is missing":             func(d map[string][]byte) { delete(d, token.KeyWhole) },
		"bootstrapToken is malformed":           func(d map[string][]byte) { d[token.KeyWhole] = []byte(secret) },
		"bootstrapTokenId are inconsistent":     func(d map[string][]byte) { d[token.KeyID] = []byte("zzz999") },
		"bootstrapTokenSecret are inconsistent": func(d map[string][]byte) { delete(d, token.KeySecret) },
	} {
		_, err := token.FromRelease(keys(change))
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), secret)
	}
}
