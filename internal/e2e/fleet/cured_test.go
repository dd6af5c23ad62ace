package fleet_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cozy-diagnose/internal/lab/scenario"
)

// Saved input cannot show that a webhook is configured nowhere, so this is no scenario of its own.
func TestADenialIsOverOnceItsWebhookIsGone(t *testing.T) {
	w := world(t, "flux-denying-webhook-remains", "denied")
	shared.Serve(t, w.Remove(scenario.ManagementServer, "ValidatingWebhookConfiguration", "costs"))
	got := shared.Admin(t).Plugin("-A", "-o", "json").Release()
	require.EqualValues(t, "RetriesExhausted", got.RootCause)
	assert.Contains(t, got.Findings[0].Summary, "costs.example.org is no longer configured")
}
