package flux

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
	"cozy-diagnose/internal/source/saved"
)

type withoutSecrets struct{ source.Reader }

func (r withoutSecrets) Get(ctx context.Context, kind source.Kind, namespace, name string) ([]byte, error) {
	if kind.Is(source.Secret) {
		return nil, source.ErrForbidden
	}
	return r.Reader.Get(ctx, kind, namespace, name)
}

func TestSecretsAreLoadedOnlyIfEveryValueCanBeRead(t *testing.T) {
	const objects = `apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {namespace: shop, name: cart, uid: a}
spec: {values: {password: inline-word}, valuesFrom: [%s]}
status: {conditions: [{type: Ready, status: "True"}], history: [{version: 1, status: deployed}]}
---
apiVersion: v1
kind: Secret
metadata: {namespace: shop, name: overrides}
stringData: {values.yaml: "password: stored-word"}
`
	for _, tc := range []struct {
		valuesFrom        string
		forbidden, loaded bool
		text              string
	}{
		{"", false, true, "[redacted] stored-word"},
		{"{kind: Secret, name: overrides}", false, true, "[redacted] [redacted]"},
		{"{kind: Secret, name: gone, optional: true}", false, true, "[redacted] stored-word"},
		{"{kind: Secret, name: gone}", false, false, "[redacted] stored-word"},
		{"{kind: Secret, name: overrides}", true, false, "[redacted] stored-word"},
		{"", true, false, "[redacted] stored-word"},
	} {
		store, err := saved.Parse(saved.Management, "input", strings.NewReader(fmt.Sprintf(objects, tc.valuesFrom)))
		require.NoError(t, err)
		raw, err := store.Get(t.Context(), source.HelmRelease, "shop", "cart")
		require.NoError(t, err)
		release, err := Decoder(func(map[string]string) bool { return false })(raw)
		require.NoError(t, err)
		run := &read.Run{Context: t.Context(), Source: store}
		if tc.forbidden {
			run.Source = withoutSecrets{store}
		}
		reader := &Reader{Session: run.NewSession(func() {})}
		assert.Equal(t, tc.loaded, reader.LoadSecrets([]*Release{release}), tc)
		assert.Equal(t, tc.text, reader.Scrubber.Text("inline-word stored-word"), tc)
	}
}
